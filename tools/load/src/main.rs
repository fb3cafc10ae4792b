//! The command line of the load and fault tool.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, Subcommand, value_parser};
use quadrille_load::trials::{self, Demands, Plan, Seeking};
use quadrille_load::{Report, Stage, Store};

/// Starts Quadrille servers on loopback, with a database of their own, and puts them through a trial.
/// Exits with 1 if anything that must hold did not.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    trial: Trial,
    /// The server's binary
    #[arg(long, global = true, value_name = "FILE", default_value = "target/release/quadrille")]
    program: PathBuf,
    /// Start a PostgreSQL and use that instead of SQLite
    #[arg(long, global = true)]
    postgres: bool,
    /// Where to keep the database [default: the system's temporary folder]
    #[arg(long, global = true)]
    folder: Option<PathBuf>,
    /// Games under way at once [default: 2000 for live, 500 for stored, else 100]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    games: Option<u16>,
    /// WebSockets that watch them [default: 2.5 a game]
    #[arg(long, global = true, value_name = "N")]
    sockets: Option<usize>,
    /// The time between a game's turns [default: 2000 for live, 1000 for lobby, 500 for stored, else 100]
    #[arg(long, global = true, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    period: Option<u64>,
}

#[derive(Subcommand)]
enum Trial {
    /// Latency and memory under many games, alone and then beside games against the computer
    Live {
        /// How long people play alone; the computers then join for half as long
        #[arg(long, default_value_t = 120)]
        seconds: u64,
        /// Games against full-strength computers
        #[arg(long, default_value_t = 50)]
        engine_games: usize,
    },
    /// Replies at levels 1 to 7 beside slow reviews, many hints and games between computers
    Fairness {
        /// How long each load lasts; the thirty reviews take as long as they need
        #[arg(long, default_value_t = 30)]
        seconds: u64,
        /// What a review spends on each position
        #[arg(long, value_name = "MS", default_value_t = 1_000)]
        review_time: u64,
        /// The length of each of the thirty games
        #[arg(long, value_name = "N", default_value_t = 3)]
        review_turns: usize,
    },
    /// kill -9 under load
    Kills {
        /// How often
        #[arg(long, default_value_t = 100)]
        times: usize,
    },
    /// Rival turns through two servers, while any PostgreSQL is restarted
    Rivals {
        /// How often
        #[arg(long, default_value_t = 10)]
        restarts: usize,
    },
    /// The disk fills up and has room again
    DiskFull {
        /// Fill the file system of --folder, which must have under 256 MiB free, instead of limiting the server's files
        #[arg(long, requires = "folder")]
        fill: bool,
    },
    /// Start-up and latency with a large database, and with one ten times as large
    Stored {
        /// The games in the smaller one
        #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1_000..))]
        stored: u32,
        /// How long to play on each, four times over
        #[arg(long, default_value_t = 5)]
        seconds: u64,
    },
    /// People seek and play rated games, through two servers on PostgreSQL; then their ratings are replayed
    Lobby {
        /// How many
        #[arg(long, default_value_t = 1_000, value_parser = value_parser!(u16).range(4..))]
        people: u16,
        /// For how long
        #[arg(long, default_value_t = 45)]
        seconds: u64,
        /// How often a server gets kill -9 meanwhile
        #[arg(long, default_value_t = 0)]
        kills: u32,
    },
    /// Start-up and memory with no games, and with many that wait for days
    Waiting {
        /// How many
        #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(200..))]
        stored: u32,
    },
    /// A club's season, downloads and import, after many events
    Season {
        /// How many
        #[arg(long, default_value_t = 40, value_parser = value_parser!(u8).range(1..=80))]
        events: u8,
        /// How many come to each
        #[arg(long, default_value_t = 30, value_parser = value_parser!(u8).range(4..=200))]
        pupils: u8,
    },
    /// The first page of a person's games, with 100 games and with many
    MyGames {
        /// How many
        #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(100..))]
        stored: u32,
    },
}

impl Arguments {
    fn plan(&self) -> Plan {
        let (games, period) = match self.trial {
            Trial::Live { .. } => (2_000, 2_000),
            Trial::Stored { .. } => (500, 500),
            Trial::Lobby { .. } => (500, 1_000),
            _ => (100, 100),
        };
        let games = usize::from(self.games.unwrap_or(games));
        let period = Duration::from_millis(self.period.unwrap_or(period));
        Plan { games, sockets: self.sockets.unwrap_or(games * 5 / 2), period }
    }

    async fn run(self) -> Result<Report> {
        let (plan, folder) = (self.plan(), std::path::absolute(self.folder.unwrap_or_else(std::env::temp_dir))?);
        let stage = || -> Result<Stage> {
            let store = if self.postgres { Store::postgres(&folder) } else { Store::sqlite(&folder) }?;
            Ok(Stage { program: self.program.clone(), store })
        };
        let time = Duration::from_secs;
        match self.trial {
            Trial::Live { seconds, engine_games } => trials::live(&stage()?, plan, time(seconds), engine_games).await,
            Trial::Fairness { seconds, review_time, review_turns } => {
                let [review_time, slowest_reply] = [review_time, 500].map(Duration::from_millis);
                trials::fairness(&stage()?, Demands { time: time(seconds), review_time, review_turns, slowest_reply })
                    .await
            }
            Trial::MyGames { stored } => trials::my_games(&stage()?, stored as usize).await,
            Trial::Season { events, pupils } => trials::season(&stage()?, events.into(), pupils.into()).await,
            Trial::Lobby { people, seconds, kills } => {
                let seeking = Seeking { people: people.into(), period: plan.period, time: time(seconds), kills };
                trials::lobby(&stage()?, seeking).await
            }
            Trial::Waiting { stored } => trials::waiting([stage()?, stage()?], stored as usize).await,
            Trial::Kills { times } => trials::kills(&stage()?, plan, times).await,
            Trial::Rivals { restarts } => trials::rivals(&mut stage()?, plan, restarts).await,
            Trial::DiskFull { fill } => trials::disk_full(&stage()?, plan, fill.then_some(&folder)).await,
            Trial::Stored { stored, seconds } => {
                trials::stored([stage()?, stage()?], plan, time(seconds), stored as usize).await
            }
        }
    }
}

// One thread for the crowd leaves the other cores to the server.
#[tokio::main(worker_threads = 1)]
async fn main() -> Result<ExitCode> {
    let report = Arguments::parse().run().await?;
    print!("{report}");
    Ok(if report.faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
