//! `review`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use quadrille_games::{Computer, Limits};
use quadrille_study::Record;
use quadrille_study::review::{Bookmark, Conclusion, ReviewedTurn, Reviewer, Verdict};
use serde::Serialize;

use super::files::{MisreadBytes, ReadArgs, Tally, games_in, name_of};
use crate::arguments::{milliseconds, threads};
use crate::failure::Outcome;
use crate::output;

const DEFAULT_TIME: Duration = Duration::from_millis(200);

#[derive(Args)]
#[command(after_help = "\
A chance is that of the player who made the turn.

Examples:
  quadrille review game.pgn")]
pub struct ReviewArgs {
    /// A record file, or - for standard input
    file: PathBuf,
    /// Milliseconds for each position [default: 200]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    time: Option<Duration>,
    /// Evaluations for each position, which on one thread give the same review everywhere
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Threads to search with
    #[arg(long, value_name = "N", default_value = "1", value_parser = threads)]
    threads: usize,
    #[command(flatten)]
    reading: ReadArgs,
    /// Print one line of JSON for each turn
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    turn: &'a ReviewedTurn,
    /// Which game of the file, from 1.
    record: usize,
    /// Only on a game's last line.
    #[serde(flatten)]
    end: Option<Conclusion>,
}

impl ReviewArgs {
    pub fn run(self) -> Outcome {
        let mut limits = Limits::default();
        limits.time = self.time.or(self.nodes.is_none().then_some(DEFAULT_TIME));
        (limits.nodes, limits.threads) = (self.nodes, self.threads);
        let mut tally = Tally::default();
        for (reading, number) in games_in(&self.file, &self.reading.options()?, MisreadBytes::Note).zip(1..) {
            tally.count(reading.is_ok());
            match reading {
                Ok(reading) => self.review(&reading.record, number, &limits)?,
                Err(error) => output::warn(format_args!("error: {error}")),
            }
        }
        tally.outcome("could not be read")
    }

    fn review(&self, record: &Record, number: usize, limits: &Limits) -> Outcome {
        let (game, mut computer) = (record.game(), Computer::default());
        let guessed = record.guessed_turns();
        if guessed > 0 {
            output::warn(format_args!(
                "note: game {number} is a guess from a drawing up to turn {guessed}, and that part is not reviewed"
            ));
        }
        let mut reviewer = Reviewer::new(game, Bookmark::at(guessed), &mut computer, limits);
        if !self.json {
            let gap = if number > 1 { "\n" } else { "" };
            output::say(format_args!("{gap}{}, game {number}: {}", name_of(&self.file), game.spec()))?;
        }
        let width = game.turns().iter().map(String::len).max().unwrap_or_default().min(12);
        let mut turns = Vec::new();
        while let Some(turn) = reviewer.next() {
            let is_last = turn.ply + 1 == game.turns().len();
            if self.json {
                let end = is_last.then(|| reviewer.bookmark().conclude(game, record.ending()));
                output::say_json(&JsonLine { turn: &turn, record: number, end })?;
            } else {
                let chance = turn.win_probability;
                let start =
                    format!("{:>4}. seat {}  {:width$} {:>4.0}%", turn.ply + 1, turn.seat, turn.turn, 100.0 * chance);
                output::say(format_args!("{start}{}", remark(&turn)))?;
            }
            turns.push(turn);
        }
        let Conclusion { turning_point, conclusion, .. } = reviewer.bookmark().conclude(game, record.ending());
        if turns.is_empty() {
            output::warn(format_args!("note: game {number} has no turns to review"));
        } else if let Some(turn) = turning_point.map(|ply| &turns[ply - guessed]).filter(|_| !self.json) {
            let (name, number) = (&record.names()[turn.seat.index()], turn.ply + 1);
            let who = if name.is_empty() { &format!("Seat {}", turn.seat) } else { name };
            output::say(format_args!("The turning point: {who} played {} at turn {number}.", turn.turn))?;
        } else if let Some(conclusion) = conclusion.filter(|_| !self.json) {
            output::say(conclusion)?;
        }
        Ok(())
    }
}

fn remark(turn: &ReviewedTurn) -> String {
    match turn.verdict {
        Verdict::Best | Verdict::Good => String::new(),
        verdict => format!("  {verdict}: {} Better: {} ({:.0}%).", turn.why, turn.best, 100.0 * turn.best_probability),
    }
}
