//! Queen moves of whole sets at once, by Kogge-Stone fills.

use quadrille_search::{Lanes, outlined};

use super::bits::{Bits, each_direction};

pub(crate) struct Rays<L, const W: usize> {
    /// For each direction, the squares that end a run of 1, 2 and 4 empty ones.
    runs: [[Bits<L, W>; 3]; 8],
}

impl<L: Lanes, const W: usize> Rays<L, W> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Rays { runs: [[Bits::none(); 3]; 8] }
    }

    #[inline(always)]
    pub(crate) fn aim(&mut self, empty: Bits<L, W>) {
        outlined!(L, {
            each_direction!(|D| {
                let one = empty.unwrapped::<D>();
                let two = one & one.leap::<D, 1>();
                self.runs[D] = [one, two, if const { W <= 2 } { two & two.leap::<D, 2>() } else { two }];
            });
        });
    }

    /// The squares of `from`, and all that a queen on one of them can go to.
    #[inline(always)]
    pub(crate) fn spread(&self, from: Bits<L, W>) -> Bits<L, W> {
        outlined!(L, {
            let mut reached = from;
            each_direction!(|D| {
                let [one, two, four] = &self.runs[D];
                let mut ray = from | (from.leap::<D, 1>() & *one);
                if const { W <= 2 } {
                    ray |= ray.leap::<D, 2>() & *two;
                    ray |= ray.leap::<D, 4>() & *four;
                    if const { W == 2 } {
                        ray |= ray.leap::<D, 2>() & *two;
                    }
                } else {
                    // Four rows of a large board are more than a word, and most rays are short.
                    let mut front = ray;
                    while !front.is_empty() {
                        front = (front.leap::<D, 2>() & *two) - ray;
                        ray |= front;
                    }
                }
                reached |= ray;
            });
            reached
        })
    }
}
