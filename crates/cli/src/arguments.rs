//! Arguments that several commands share.

use std::time::Duration;

use clap::Args;
use quadrille_games::Game;

use crate::failure::{Failure, Outcome};
use crate::help;

const MOST_THREADS: usize = 256;

#[derive(Args)]
pub struct PositionArgs {
    #[arg(help = format!("A game spec, such as {}", help::sample_specs()))]
    pub game: String,
    /// Turns to play first, separated by spaces
    #[arg(long, value_name = "TURNS", default_value = "", hide_default_value = true)]
    pub after: String,
}

impl PositionArgs {
    pub fn game(&self) -> Outcome<Game> {
        play_after(quadrille_games::start(&self.game)?, &self.after)
    }
}

/// Plays the turns of an `--after` flag.
pub fn play_after(mut game: Game, turns: &str) -> Outcome<Game> {
    for (index, turn) in turns.split_whitespace().enumerate() {
        game.play(turn).map_err(|error| Failure::input(format!("turn {} of --after: {error}", index + 1)))?;
    }
    Ok(game)
}

/// Reads a flag's value in milliseconds.
pub fn milliseconds(text: &str) -> Result<Duration, String> {
    let milliseconds = text.parse::<u32>().map_err(|_| format!("it must be from 0 to {} milliseconds", u32::MAX))?;
    Ok(Duration::from_millis(milliseconds.into()))
}

/// Reads a flag's number of threads.
pub fn threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=MOST_THREADS).contains(threads));
    threads.ok_or_else(|| format!("it must be from 1 to {MOST_THREADS}"))
}
