//! How a game ended, in words.

use quadrille_games::{Game, Reason, Seat};
use quadrille_study::Ending;

use crate::error::BadValue;
use crate::words::Words;

/// The ending that a request's fields state, if they state one.
pub(crate) fn stated(
    game: &Game,
    over: bool,
    winner: Option<Seat>,
    reason: Option<Reason>,
) -> Result<Option<Ending>, BadValue> {
    if winner.is_some_and(|winner| winner.index() >= game.seats()) {
        return Err(BadValue::Winner { seats: game.seats() });
    }
    Ok((over || winner.is_some() || reason.is_some()).then_some(Ending { winner, reason }))
}

/// A result, such as "Ola wins" and "(2 : 1, on time)".
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub winner: Option<Seat>,
    pub verdict: String,
    /// Empty if nothing more is known.
    pub details: String,
}

impl Outcome {
    /// A result on the board stands, unless a ruling overturns it.
    pub fn of(game: &Game, stated: Option<Ending>, names: &[String], words: &Words) -> Outcome {
        let status = game.status();
        let off_board = stated.unwrap_or(Ending { winner: None, reason: None });
        let Ending { winner, reason } = match off_board.reason {
            reason if !status.over || reason == Some(Reason::Ruling) => off_board,
            // Among three or four, the board shows that a player left, but not why.
            reason @ Some(Reason::Resign | Reason::Time) if game.seats() > 2 => {
                Ending { winner: status.winner, reason }
            }
            _ => Ending { winner: status.winner, reason: status.reason },
        };
        let verdict = match winner {
            Some(winner) => words.fill("sheet-winner", "name", names[winner.index()].as_str()),
            None if status.over || (stated.is_some() && reason != Some(Reason::CalledOff)) => words.say("sheet-draw"),
            None => words.say("sheet-unfinished"),
        };
        let score = status.score.filter(|score| score.iter().sum::<u32>() > u32::from(status.over));
        let score = score.map(|score| score.iter().map(u32::to_string).collect::<Vec<_>>().join(" : "));
        let details: Vec<_> = score.into_iter().chain(reason.and_then(|reason| explain(reason, game, words))).collect();
        let details = if details.is_empty() { String::new() } else { format!("({})", details.join(", ")) };
        Outcome { winner, verdict, details }
    }

    pub fn sentence(&self) -> String {
        format!("{} {}", self.verdict, self.details).trim_end().to_owned()
    }
}

/// In the game's own words if it has any, and else in the shared ones.
fn explain(reason: Reason, game: &Game, words: &Words) -> Option<String> {
    let reason = if reason == Reason::Stuck && game.seats() > 2 { "last-left".to_owned() } else { reason.to_string() };
    let shared = format!("sheet-reason-{reason}");
    let keys = [format!("{}-{shared}", game.kind().name()), shared];
    keys.iter().find_map(|key| Some(words.say(key)).filter(|text| text != key))
}
