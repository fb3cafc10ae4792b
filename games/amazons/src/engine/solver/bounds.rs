//! Positions that are decided because one side is sure of more turns than the other can make at all.

use crate::rules::board::{Board, Position};

/// Whether the mover wins, if the bounds decide it.
pub(super) fn decided<const W: usize>(position: &Position<W>) -> Option<bool> {
    let Position { empty, paper, .. } = *position;
    let (own, rival) = (position.amazons[position.mover], position.rivals(position.mover));
    let (own_area, rival_area) = (own.flooded(empty) & empty, rival.flooded(empty) & empty);
    let shared = own_area & rival_area;
    let outlasts = |amazons: Board<W>, area: Board<W>, other_area: Board<W>, is_mover: bool| {
        let needed = (other_area.len() >> u16::from(paper)) + u16::from(is_mover);
        let most_raids = if paper { 0 } else { amazons.len().min((shared.len() + u16::from(is_mover) * 2) / 3) };
        ((area - shared).len() >> u16::from(paper)) + 2 * most_raids >= needed && {
            let (turns, idle) = safe_turns(amazons, area - shared, paper);
            // A raid gains a turn and takes a square from the other side.
            turns + 2 * if paper { 0 } else { raids(idle, shared, is_mover) } >= needed
        }
    };
    if outlasts(own, own_area, rival_area, true) {
        Some(true)
    } else {
        outlasts(rival, rival_area, own_area, false).then_some(false)
    }
}

/// The turns that some amazons can make by single steps, leaving every square behind them blocked so
/// that nobody can follow; and the amazons that make none.
fn safe_turns<const W: usize>(amazons: Board<W>, mut private: Board<W>, paper: bool) -> (u16, Board<W>) {
    // The square beside this one with the fewest ways on, but some if possible.
    let tightest = |square: u16, free: Board<W>, fewest: u16| {
        let ways_on = |next: &u16| (Board::only(*next).neighbours() & free).len().wrapping_sub(fewest);
        (Board::only(square).neighbours() & free).squares().min_by_key(ways_on)
    };
    let (mut turns, mut idle) = (0, amazons);
    for mut square in (amazons & private.grown()).squares() {
        while let Some(next) = tightest(square, private, 1 + u16::from(paper)) {
            let mut left = private - Board::only(next);
            if paper {
                let Some(arrow) = tightest(next, left, 0) else { break };
                left = left - Board::only(arrow);
            }
            (idle, square, private, turns) = (idle - Board::only(square), next, left, turns + 1);
        }
    }
    (turns, idle)
}

/// How many of these amazons can, one a turn, step on to a shared square and shoot back, whatever the
/// other side does in between. Each of its turns fills at most two squares.
fn raids<const W: usize>(mut idle: Board<W>, shared: Board<W>, is_mover: bool) -> u16 {
    let beside = |square| (Board::<W>::only(square).neighbours() & shared).len();
    let (mut raids, mut filled) = (0, if is_mover { 0 } else { 2 });
    while let Some(raider) = idle.squares().filter(|&square| beside(square) > filled).min_by_key(|&at| beside(at)) {
        (idle, raids, filled) = (idle - Board::only(raider), raids + 1, filled + 3);
    }
    raids
}
