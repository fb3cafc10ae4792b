//! Which instructions run a kernel.

use std::sync::OnceLock;

use super::{Kernel, Lanes};
use crate::outlined;

/// A set of vector instructions that this processor has been seen to support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorPath(Tier);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tier {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

/// A browser cannot choose instructions at run time, so its vectors are the portable path.
#[cfg(target_feature = "simd128")]
type Portable = super::simd128::Simd128;
#[cfg(not(target_feature = "simd128"))]
type Portable = u64;

impl VectorPath {
    /// Plain Rust, for any processor.
    pub const PORTABLE: VectorPath = VectorPath(Tier::Portable);

    /// The fastest path here, or the supported one that `QUADRILLE_VECTORS` names.
    pub fn in_use() -> VectorPath {
        static CHOSEN: OnceLock<VectorPath> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let wanted = std::env::var("QUADRILLE_VECTORS").unwrap_or_default();
            let named = VectorPath::available().find(|path| path.name() == wanted);
            named.or(VectorPath::available().last()).unwrap_or(VectorPath::PORTABLE)
        })
    }

    /// Every path that this processor supports, slowest first.
    pub fn available() -> impl Iterator<Item = VectorPath> {
        let tiers = [
            Some(Tier::Portable),
            #[cfg(target_arch = "x86_64")]
            super::avx2::is_supported().then_some(Tier::Avx2),
            #[cfg(target_arch = "x86_64")]
            super::avx512::is_supported().then_some(Tier::Avx512),
            #[cfg(target_arch = "aarch64")]
            std::arch::is_aarch64_feature_detected!("neon").then_some(Tier::Neon),
        ];
        tiers.into_iter().flatten().map(VectorPath)
    }

    /// `portable`, `avx2`, `avx512-vnni` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Tier::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512 => "avx512-vnni",
            #[cfg(target_arch = "aarch64")]
            Tier::Neon => "neon",
        }
    }

    /// Runs a kernel, compiled for this path's instructions.
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Tier::Portable => run_with::<Portable, K>(kernel),
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2 => run_with::<super::avx2::Avx2, K>(kernel),
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512 => run_with::<super::avx512::Avx512, K>(kernel),
            #[cfg(target_arch = "aarch64")]
            Tier::Neon => run_with::<super::neon::Neon, K>(kernel),
        }
    }
}

#[inline(always)]
fn run_with<L: Lanes, K: Kernel>(kernel: K) -> K::Output {
    outlined!(L, kernel.run::<L>())
}
