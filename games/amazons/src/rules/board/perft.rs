//! Counting turn sequences.

use arrayvec::ArrayVec;
use quadrille_search::{Kernel, Lanes, VectorPath};

use super::bits::{Bits, each_direction};
use super::position::{Change, ChangeLanes, Position};
use super::rays::Rays;

/// The most squares that a queen sees, on 20x20.
const MOST_ARROWS: usize = 76;

pub(crate) fn perft<const W: usize>(position: &Position<W>, depth: u32, path: VectorPath) -> u64 {
    if depth == 0 || position.is_over() {
        return (depth == 0).into();
    }
    let mut count = 0;
    position.for_each_change(|start| {
        let mut turns = ArrayVec::<Change, MOST_ARROWS>::new();
        position.for_each_turn_with(start, |turn| turns.push(turn));
        count += match depth {
            1 => turns.len() as u64,
            // Among more players, a seat that has no reply passes the turn on.
            2 if position.players() == 2 && position.to_place[position.next_seat()] == 0 => {
                path.run(Replies { position, turns: &turns })
            }
            _ => turns.iter().map(|&turn| perft(&position.after(turn), depth - 1, path)).sum(),
        };
    });
    count
}

/// Counts the opponent's replies to each of some turns.
struct Replies<'a, const W: usize> {
    position: &'a Position<W>,
    turns: &'a [Change],
}

impl<const W: usize> Kernel for Replies<'_, W> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u64 {
        let mut total = 0;
        let mut rays = Rays::<L, W>::new();
        for turns in self.turns.chunks(L::COUNT) {
            let empty = ChangeLanes::<L>::load(turns).empty_after(self.position);
            rays.aim(empty);
            let mut replies = L::splat(0);
            for from in self.position.amazons[self.position.next_seat()].squares() {
                let from = Bits::at(L::splat(from.into()));
                let open = if self.position.paper { empty } else { empty | from };
                // Arrows that leave different squares in step never meet, so a whole set flies at once.
                let mut arrows = [rays.spread(from) & empty; 8];
                for _ in 1..Bits::<L, W>::SIDE {
                    each_direction!(|D| {
                        arrows[D] = arrows[D].step::<D>() & open;
                        replies = replies.plus(arrows[D].count());
                    });
                }
            }
            total += replies.words()[..turns.len()].iter().sum::<u64>();
        }
        total
    }
}
