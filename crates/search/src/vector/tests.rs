//! Every operation against its scalar twin, on every path that this processor has.

use bytemuck::{bytes_of, cast};
use fastrand::Rng;

use super::{EACH_BYTE, Kernel, Lanes, MOST_LANES, VectorPath};

type Words = [u64; MOST_LANES];

/// Random words, many of them at the edge of some operation's range.
fn words(rng: &mut Rng) -> Words {
    [(); MOST_LANES].map(|()| match rng.u8(..6) {
        0 => 0,
        1 => rng.u64(..600).wrapping_sub(100),
        2 => 1 << rng.u32(..64),
        3 => cast([(); 8].map(|()| [0u8, 1, 127, 128, 255][rng.usize(..5)])),
        4 => cast([(); 4].map(|()| [i16::MIN, i16::MAX, -1][rng.usize(..3)])),
        _ => rng.u64(..),
    })
}

struct Trial(u64);

impl Kernel for Trial {
    type Output = ();

    fn run<L: Lanes>(self) {
        let rng = &mut Rng::with_seed(self.0);
        let operands = [words(rng), words(rng), words(rng)];
        let (bits, amount, most, chosen) = (rng.u32(..64), rng.u8(..128), rng.u16(..), rng.u64(..));
        let inputs = [(); 4].map(|()| rng.u8(..160).min(127));

        // Works out each expression on vectors, and lane by lane on their twin.
        macro_rules! compare {
            (|$lanes:ident, $a:ident, $b:ident, $c:ident| $($result:expr),* $(,)?) => {$(
                let vector = {
                    let [$a, $b, $c] = operands.map(|words| L::load(&words, 0));
                    let ($lanes, _) = (L::splat, ($a, $b, $c));
                    let _ = $lanes;
                    $result.words()
                };
                for lane in 0..L::COUNT {
                    let [$a, $b, $c] = operands.map(|words| words[lane]);
                    let ($lanes, _) = (u64::splat, ($a, $b, $c));
                    let _ = $lanes;
                    assert_eq!(vector[lane], $result, "{} in {} lanes, seed {}", stringify!($result), L::COUNT, self.0);
                }
            )*};
        }
        compare!(
            |splat, a, b, c| splat(chosen),
            a.and(b),
            a.or(b),
            a.xor(b),
            a.without(b),
            a.shift_up(bits),
            a.shift_down(bits),
            a.raised(b, bits.max(1)),
            a.lowered(b, bits.max(1)),
            a.plus(b),
            a.and(splat(0xffff)).short_of(b.and(splat(0xffff))),
            a.equals(b),
            a.bit(),
            a.ones(),
            a.plus_halves(b),
            a.plus_products(b, c),
            a.plus_byte_products(inputs, b),
            a.activate(bits / 2, most),
        );

        // These work across lanes, so bytes are the reference, for the twin as well.
        let [a, b, _] = operands.map(|words| L::load(&words, 0));
        let (bytes, small) = (0..size_of::<L>(), a.and(L::splat(127 * EACH_BYTE)));
        let raised = bytes.clone().map(|byte| bytes_of(&small)[byte] + amount * (chosen >> byte & 1) as u8);
        assert_eq!(bytes_of(&small.plus_in_bytes(chosen, amount)), Vec::from_iter(raised));
        assert!(bytes_of(&a.reversed_bytes()).iter().eq(bytes_of(&a).iter().rev()));
        let differing = bytes.map(|byte| u64::from(bytes_of(&a)[byte] != bytes_of(&b)[byte]) << byte);
        assert_eq!(a.differing_bytes(b), differing.sum::<u64>());

        let (mut one_bit, lane) = ([0; MOST_LANES], rng.usize(..MOST_LANES));
        one_bit[lane] = 1u64 << bits;
        let mut copy = [u64::MAX; MOST_LANES];
        for part in 0..MOST_LANES / L::COUNT {
            assert_eq!(L::load(&one_bit, part).is_all_zero(), part != lane / L::COUNT);
            L::load(&one_bit, part).store(&mut copy, part);
        }
        assert_eq!(copy, one_bit);
    }
}

#[test]
fn every_operation_matches_its_scalar_twin_on_every_path() {
    for path in VectorPath::available() {
        (0..2000).for_each(|seed| path.run(Trial(seed)));
    }
}

#[test]
fn each_path_runs_its_own_vectors() {
    struct Count;
    impl Kernel for Count {
        type Output = usize;

        fn run<L: Lanes>(self) -> usize {
            L::COUNT
        }
    }
    let portable = ("portable", if cfg!(target_arch = "wasm32") { 2 } else { 1 });
    let found = Vec::from_iter(VectorPath::available().map(|path| (path.name(), path.run(Count))));
    if cfg!(target_arch = "aarch64") {
        assert_eq!(found, [portable, ("neon", 2)]);
    } else {
        assert_eq!(found, [portable, ("avx2", 4), ("avx512-vnni", 8)][..found.len()]);
    }
}
