//! Teaches the engines' networks by self-play, and compares the results. See docs/training.md.

mod duel;
mod files;
mod folder;
mod games;
mod learn;
mod network;
mod player;
mod self_play;
mod trainee;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::games::amazons::{self, AmazonsTrainee};
use crate::games::soccer::SoccerTrainee;
use crate::trainee::Trainee;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    /// Threads for games and for learning [default: all cores]
    #[arg(long, global = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(subcommand)]
    game: Game,
}

#[derive(Subcommand)]
enum Game {
    /// The paper soccer networks
    #[command(subcommand)]
    Soccer(Command<SoccerTrainee>),
    /// The Amazons weights
    #[command(subcommand)]
    Amazons(AmazonsCommand),
}

#[derive(Subcommand)]
enum Command<T: Trainee> {
    /// Play and learn, round after round. Run it again to go on from the folder's checkpoint
    Learn(learn::Learn<T>),
    /// Play two networks or search settings against each other
    Duel(duel::Duel),
    /// Be a UGI player for `quadrille match`
    Ugi(player::Ugi),
}

#[derive(Subcommand)]
enum AmazonsCommand {
    #[command(flatten)]
    Common(Command<AmazonsTrainee>),
    /// Fit a file's win probabilities to self-play
    Calibrate(amazons::Calibrate),
    /// Check the win probabilities and time the count, in self-play
    Survey(amazons::Survey),
}

impl<T: Trainee> Command<T> {
    fn run(&self) -> Result<()> {
        match self {
            Command::Learn(learn) => learn.run(),
            Command::Duel(duel) => duel.run::<T>(),
            Command::Ugi(ugi) => ugi.run::<T>(),
        }
    }
}

fn main() -> Result<()> {
    let Arguments { threads, game } = Arguments::parse();
    let threads = threads.map_or_else(quadrille_search::all_cores, usize::from);
    // Inside the pool, no step waits for a thread outside it to wake.
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build()?.install(|| match game {
        Game::Soccer(command) => command.run(),
        Game::Amazons(AmazonsCommand::Common(command)) => command.run(),
        Game::Amazons(AmazonsCommand::Calibrate(calibrate)) => calibrate.run(),
        Game::Amazons(AmazonsCommand::Survey(survey)) => survey.run(),
    })
}
