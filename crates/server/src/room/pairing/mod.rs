//! Who plays whom next, and who starts. Players may have come and gone between any two rounds.

mod history;
mod matching;
mod round_robin;
mod swiss;
#[cfg(test)]
mod tests;

use std::hash::Hash;

use self::history::History;
use self::round_robin::RoundRobin;
use super::drawn;
use super::rounds::{PlayerId, Round, System, half_points};

/// The two players of a game, the starter first.
type Pair = [PlayerId; 2];

pub(super) fn has_more(system: System, present: &[PlayerId], rounds: &[Round]) -> bool {
    // The organiser decides when a Swiss is over.
    present.len() >= 2 && system.cycles().is_none_or(|cycles| RoundRobin::new(cycles, present, rounds).has_more())
}

/// The next round's games. Whatever the rules leave open is decided by a lot that is drawn from `seed`.
pub(super) fn pair(system: System, present: &[PlayerId], rounds: &[Round], seed: impl Hash) -> Vec<Pair> {
    let mut field = present.to_vec();
    field.sort_by_cached_key(|&player| drawn((&seed, player)));
    if let Some(cycles) = system.cycles() {
        return RoundRobin::new(cycles, &field, rounds).pair();
    }
    let points = Vec::from_iter(field.iter().map(|&player| half_points(system, rounds, player)));
    let games = swiss::pair(&History::of(&field, rounds), &points);
    games.into_iter().map(|game| game.map(|place| field[place])).collect()
}
