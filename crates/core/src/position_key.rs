//! One number for a position, however it was reached.

use serde::{Deserialize, Serialize};

/// A hash of all that the rest of a game depends on: the rules, the board, the score and whose turn it is.
///
/// It is the same on every machine and in every release, since libraries and databases store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PositionKey(u64);

impl PositionKey {
    /// The key of a position that these numbers tell from every other of the game with this name.
    #[inline]
    pub fn of(game: &str, numbers: impl Iterator<Item = usize>) -> PositionKey {
        let mix = |hash: u64, number: usize| {
            let hash = (hash ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            hash ^ hash >> 32
        };
        let hash = numbers.fold(game.bytes().map(usize::from).fold(0, mix), mix);
        PositionKey(mix(hash, 0) >> 11)
    }

    /// Below 2^53, so that JavaScript holds it exactly.
    pub fn number(self) -> u64 {
        self.0
    }
}
