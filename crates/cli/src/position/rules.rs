//! `moves`, `status` and `perft`: what the rules say.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::Args;
use quadrille_games::{Game, Kind, Reason};

use crate::arguments::{self, PositionArgs};
use crate::failure::Outcome;
use crate::help;
use crate::output::{say, say_json};

pub fn moves(game: &Game) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut written = Ok(());
    game.for_each_turn(|turn| {
        written = writeln!(out, "{turn}");
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    Ok(written.and_then(|()| out.flush())?)
}

#[derive(Args)]
pub struct Status {
    #[command(flatten)]
    position: PositionArgs,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

impl Status {
    pub fn run(self) -> Outcome {
        let game = self.position.game()?;
        Ok(if self.json { say_json(&game.status()) } else { say(in_words(game.kind(), &game.status())) }?)
    }
}

pub fn in_words(kind: Kind, status: &quadrille_games::Status) -> String {
    let result = match (status.to_move, status.winner) {
        (Some(seat), _) => format!("Seat {seat} to move"),
        (None, Some(seat)) => format!("Seat {seat} wins"),
        (None, None) => "A draw".to_owned(),
    };
    let mut words = match status.reason.and_then(|reason| help::of(&kind).endings.get(&reason.to_string())) {
        Some(key) => format!("{}.", kind.guide().texts.say(key).with("result", result)),
        None if status.reason == Some(Reason::Resign) => result + " by resignation.",
        None => result + ".",
    };
    if let Some(score) = status.score.as_ref().filter(|score| score.iter().any(|&points| points > 0)) {
        words += &format!(" Score {}.", joined(score, "–"));
    }
    if let Some(out) = status.out.as_ref().filter(|out| out.len() > usize::from(status.over)) {
        words += &format!(" Out: seat {}.", joined(out, ", then "));
    }
    words
}

fn joined(items: &[impl ToString], between: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(between)
}

#[derive(Args)]
pub struct Perft {
    #[command(flatten)]
    position: PositionArgs,
    /// The length of the sequences, in turns
    depth: u32,
    /// Threads to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = arguments::threads)]
    threads: usize,
}

impl Perft {
    pub fn run(self) -> Outcome {
        let game = self.position.game()?;
        let alone = self.threads == 1 || self.depth < 2;
        Ok(say(if alone { game.perft(self.depth) } else { shared_perft(&game, self.depth, self.threads) })?)
    }
}

/// Every thread walks the first turns, and counts under those whose number it draws.
fn shared_perft(game: &Game, depth: u32, threads: usize) -> u64 {
    let (next_ticket, total) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = || {
        let (mut number, mut ticket) = (0, next_ticket.fetch_add(1, Relaxed));
        game.for_each_turn(|turn| {
            if number == ticket {
                let mut after = game.clone();
                after.play(turn).expect("a listed turn is legal");
                total.fetch_add(after.perft(depth - 1), Relaxed);
                ticket = next_ticket.fetch_add(1, Relaxed);
            }
            number += 1;
            ControlFlow::Continue(())
        });
    };
    quadrille_search::with_helpers(threads, |_| work(), work);
    total.into_inner()
}
