//! Commands that ask about one position, or play on from it.

mod bench;
mod drawing;
mod engine;
mod play;
mod rules;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Play a game in the terminal
    #[command(after_help = "Examples:
  quadrille play soccer
  quadrille play amazons:size=8x8 --seats engine:5,human
  quadrille play amazons:paper,players=3 --seats human,human,engine")]
    Play(play::Play),
    /// List every legal turn, one a line
    #[command(after_help = "Examples:
  quadrille moves soccer --after \"0 2 56\"
  quadrille moves amazons | wc -l")]
    Moves(rules::Moves),
    /// Say whose turn it is, or how the game ended
    #[command(after_help = "Examples:
  quadrille status soccer --after \"0 2 56\"
  quadrille status amazons --after d1-d7/g7 --json")]
    Status(rules::Status),
    /// Count the turn sequences of one length
    #[command(after_help = "Examples:
  quadrille perft soccer 6
  quadrille perft amazons 3 --threads 4")]
    Perft(rules::Perft),
    /// Ask the engine for a turn
    #[command(after_help = "Examples:
  quadrille best soccer --after \"0 2 56\" --time 500
  quadrille best amazons --level 3 --seed 7 --json
  quadrille best amazons:size=8x8 --nodes 100000 --lines 3")]
    Best(engine::Best),
    /// Prove who wins a two-player game
    #[command(after_help = "Examples:
  quadrille solve soccer:size=4x4
  quadrille solve amazons:size=5x4 --time 60000 --json")]
    Solve(engine::Solve),
    /// Count the turns left to each player on a separated Amazons board
    #[command(after_help = "Example:\n  quadrille count 'amazons:board=o2*x/3*1' --json")]
    Count(engine::Count),
    /// Measure the speed of move generation, evaluation and search
    #[command(after_help = "Examples:
  quadrille bench
  QUADRILLE_VECTORS=avx2 quadrille bench --json")]
    Bench(bench::Bench),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Play(command) => command.run(),
            Command::Moves(command) => command.run(),
            Command::Status(command) => command.run(),
            Command::Perft(command) => command.run(),
            Command::Best(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Bench(command) => command.run(),
        }
    }
}
