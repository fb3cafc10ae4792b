//! The rounds of a tournament, and the points that they give.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(super) const MOST_PLAYERS: usize = 64;

/// Counted from 1, in order of joining.
pub(super) type PlayerId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum System {
    #[default]
    RoundRobin,
    DoubleRoundRobin,
    Swiss,
}

impl System {
    /// How often each pair is to meet, where that is set.
    pub fn cycles(self) -> Option<usize> {
        match self {
            System::RoundRobin => Some(1),
            System::DoubleRoundRobin => Some(2),
            System::Swiss => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Round {
    pub over: bool,
    /// The players without a game.
    pub byes: Vec<usize>,
    pub games: Vec<Board>,
    /// How many players had joined when it began.
    #[serde(skip)]
    pub joined: usize,
}

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
#[schema(as = Pairing)]
pub(crate) struct Board {
    pub id: String,
    /// In seat order.
    pub players: [usize; 2],
    pub over: bool,
    /// A player's id; null during play and in a draw.
    pub winner: Option<usize>,
    /// The result is the organiser's, whatever the game says.
    #[serde(skip)]
    pub ruled: bool,
}

impl Round {
    pub fn settle(&mut self, results: impl Iterator<Item = Option<Option<PlayerId>>>) {
        for (board, result) in self.games.iter_mut().zip(results).filter(|(board, _)| !board.ruled) {
            (board.over, board.winner) = (result.is_some(), result.flatten());
        }
        self.over = self.games.iter().all(|board| board.over);
    }
}

/// A player's finished games: the opponent, and 2 for a win, 1 for a draw or 0 for a loss.
pub(super) fn results(rounds: &[Round], player: PlayerId) -> impl Iterator<Item = (PlayerId, u32)> {
    let boards = rounds.iter().flat_map(|round| &round.games).filter(|board| board.over);
    boards.filter_map(move |board| {
        let opponent = board.players[1 - board.players.iter().position(|&seated| seated == player)?];
        Some((opponent, board.winner.map_or(1, |winner| if winner == player { 2 } else { 0 })))
    })
}

pub(super) fn byes(rounds: &[Round], player: PlayerId) -> usize {
    rounds.iter().filter(|round| round.byes.contains(&player)).count()
}

/// In a round robin a bye costs no game, so it earns nothing.
pub(super) fn half_points(system: System, rounds: &[Round], player: PlayerId) -> u32 {
    let for_byes = if system == System::Swiss { 2 * byes(rounds, player) as u32 } else { 0 };
    for_byes + results(rounds, player).map(|(_, earned)| earned).sum::<u32>()
}
