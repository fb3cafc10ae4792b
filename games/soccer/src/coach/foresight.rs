//! Forced wins, the shortest first.

use quadrille_core::{Effort, Game, Seat};

use super::soccer;

/// What a search of growing depth found.
pub(super) struct Foresight {
    /// Who can force a win, and in how few turns of their own.
    pub win: Option<(Seat, u32)>,
    /// The mover's quickest win, or else the turn that holds out longest.
    pub turn: Option<String>,
}

pub(super) fn foresee(game: &Game, effort: Effort) -> Foresight {
    let (most_turns, nodes) = if effort == Effort::Judging { (12, 500_000) } else { (5, 30_000) };
    let (status, mut defence) = (game.status(), None);
    let Some(mover) = status.to_move else { return Foresight { win: status.winner.map(|seat| (seat, 0)), turn: None } };
    let mut seats = vec![mover, mover.opponent()];
    for turns in 0..=most_turns {
        for seat in std::mem::take(&mut seats) {
            let Some(forcing) = soccer(game).force(seat, turns, nodes) else { continue };
            if forcing.wins {
                let turn = forcing.turn.or(defence).or_else(|| game.random_turn(|_| 0));
                return Foresight { win: Some((seat, turns)), turn };
            }
            defence = forcing.turn.or(defence);
            seats.push(seat);
        }
    }
    Foresight { win: None, turn: defence.or_else(|| game.random_turn(|_| 0)) }
}
