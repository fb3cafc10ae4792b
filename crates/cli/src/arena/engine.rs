//! `quadrille engine`

use std::io;
use std::time::Duration;

use clap::Args;
use quadrille_arena::{BotLanguage, EngineSettings, Protocol};
use quadrille_games::Level;

use crate::arguments::{milliseconds, threads};
use crate::failure::{Failure, Outcome};
use crate::output;

#[derive(Args)]
pub struct Arguments {
    #[arg(help = format!(
        "A game spec [default: {}; {} for uci; {} for botzone]",
        Protocol::Ugi.usual_game(), Protocol::Uci.usual_game(), Protocol::Botzone.usual_game()
    ))]
    game: Option<String>,
    /// ugi, uci, codingame or botzone
    #[arg(long, default_value = "ugi")]
    protocol: Protocol,
    /// Time for a turn where the protocol gives none [default: 1000, or 70% of CodinGame's or Botzone's limit]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    time: Option<Duration>,
    /// For Botzone, the language whose time limit applies: c, c++, pascal, javascript, java, c# or python [default: c]
    #[arg(long, value_name = "NAME")]
    language: Option<BotLanguage>,
    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads)]
    threads: usize,
    /// Megabytes for trees and tables [default: 192]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..=65_536))]
    memory: Option<u32>,
    /// Strength, from 1 to 10
    #[arg(long, default_value = "10")]
    level: Level,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let game = quadrille_games::start(self.game.as_deref().unwrap_or(self.protocol.usual_game()))?;
        self.protocol.check(&game).map_err(Failure::usage)?;
        if self.language.is_some() && !self.protocol.is_botzone() {
            return Err(Failure::usage("--language goes with --protocol botzone"));
        }
        let mut settings = EngineSettings::default();
        settings.time = self.time;
        settings.language = self.language.unwrap_or_default();
        settings.limits.threads = self.threads;
        settings.limits.level = self.level;
        if let Some(megabytes) = self.memory {
            settings.limits.memory_mb = megabytes as usize;
        }
        let complain = |complaint: &str| output::warn(format_args!("error: {complaint}"));
        Ok(quadrille_arena::serve(self.protocol, game, settings, io::stdin().lock(), io::stdout(), complain)?)
    }
}
