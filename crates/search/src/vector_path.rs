use std::sync::OnceLock;

/// A set of vector instructions that this processor has been seen to support.
///
/// Only detection makes one, so a kernel may rely on what it promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorPath(Tier);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Portable,
    Avx2,
    Avx512,
}

impl VectorPath {
    /// Plain Rust, for any processor.
    pub const PORTABLE: VectorPath = VectorPath(Tier::Portable);

    /// The fastest path here, or the supported one that `QUADRILLE_VECTORS` names.
    pub fn in_use() -> VectorPath {
        static CHOSEN: OnceLock<VectorPath> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let wanted = std::env::var("QUADRILLE_VECTORS").unwrap_or_default();
            VectorPath::available().find(|path| path.name() == wanted).unwrap_or(VectorPath(best_tier()))
        })
    }

    /// Every path that this processor supports, slowest first.
    pub fn available() -> impl Iterator<Item = VectorPath> {
        let tiers = [Tier::Portable, Tier::Avx2, Tier::Avx512];
        tiers.into_iter().filter(|tier| *tier <= best_tier()).map(VectorPath)
    }

    /// Promises `avx2`, `fma`, `bmi1`, `bmi2`, `lzcnt` and `popcnt`.
    pub fn has_avx2(self) -> bool {
        self.0 >= Tier::Avx2
    }

    /// Promises all of [`has_avx2`](Self::has_avx2) and Ice Lake's AVX-512: `avx512f`, `bw`, `dq`,
    /// `vl`, `vbmi`, `vbmi2`, `vnni`, `vpopcntdq` and `bitalg`.
    pub fn has_avx512(self) -> bool {
        self.0 >= Tier::Avx512
    }

    /// `portable`, `avx2` or `avx512-vnni`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Tier::Portable => "portable",
            Tier::Avx2 => "avx2",
            Tier::Avx512 => "avx512-vnni",
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn best_tier() -> Tier {
    macro_rules! has {
        ($($feature:tt),*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
    }
    if !has!("avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt") {
        Tier::Portable
    } else if has!("avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512vbmi2")
        && has!("avx512vnni", "avx512vpopcntdq", "avx512bitalg")
    {
        Tier::Avx512
    } else {
        Tier::Avx2
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn best_tier() -> Tier {
    Tier::Portable
}
