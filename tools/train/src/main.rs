//! Teaches the paper soccer networks by self-play, and compares the results.

mod duel;
mod gradient;
mod model;
mod player;
mod run;
mod self_play;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Learn a network, or go on from the checkpoint in the folder
    Learn(run::Arguments),
    /// Play two networks or search settings against each other at equal nodes
    Duel(duel::Arguments),
    /// Be a UGI player for `quadrille match`, with settings as in a duel
    Ugi {
        settings: String,
        #[arg(long, default_value = "soccer")]
        game: String,
    },
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Learn(arguments) => run::learn(&arguments),
        Command::Duel(arguments) => duel::duel(&arguments),
        Command::Ugi { settings, game } => player::speak_ugi(&settings, &game),
    }
}
