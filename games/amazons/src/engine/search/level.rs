//! What each level overlooks, and how far it reads.

use quadrille_core::Level;
use quadrille_search::Key;

use crate::rules::board::{Board, Change, NOWHERE, Position};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    /// How many queen moves or placings it notices.
    pub(super) moves: usize,
    /// How many arrows it notices after each.
    pub(super) arrows: usize,
    /// The changes that it looks at, at most. With 0 it judges the turns it notices and reads no further.
    pub(crate) nodes: u64,
}

impl Skill {
    pub(crate) fn of<const W: usize>(level: Level, position: &Position<W>) -> Skill {
        const ALL: usize = usize::MAX;
        // A node is worth most on a large board and least on paper, and a level should be as hard on each.
        let kind = if position.paper { 2 } else { usize::from(position.width.max(position.height) <= 8) };
        let (moves, arrows, nodes) = match level.number() {
            1 => (2, 3, 0),
            2 => (3, 3, 0),
            3 => (5, 3, 0),
            4 => (6, 5, 0),
            5 => (11, 8, 0),
            6 => (21, 9, 0),
            7 => (20, 10, [340, 370, 400][kind]),
            8 => (29, 16, [600, 900, 1_400][kind]),
            9 => (38, 24, [1_400, 2_500, 5_000][kind]),
            _ => (ALL, ALL, u64::MAX),
        };
        Skill { moves, arrows, nodes }
    }
}

/// Keeps the changes that catch the eye. Long moves and long shots are the easiest to miss.
pub(super) fn notice<const W: usize>(changes: &mut Vec<Change>, noticed: usize, seed: Key) {
    if changes.len() <= noticed {
        return;
    }
    changes.sort_by_cached_key(|change| {
        let (start, end) = match change.arrow() {
            NOWHERE => (change.from(), change.to()),
            arrow => (change.to(), arrow),
        };
        let chance = seed.with(change.from().into()).with(start.into()).with(end.into()).check >> 48;
        let (start, end) = (Board::<W>::square(if start == NOWHERE { end } else { start }), Board::<W>::square(end));
        chance * (2 + start.column().abs_diff(end.column()).max(start.row().abs_diff(end.row())) as u64)
    });
    changes.truncate(noticed);
}
