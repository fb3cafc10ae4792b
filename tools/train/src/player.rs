//! The engine with other weights or search parameters, as a player of matches.

use std::sync::Arc;
use std::{fmt, io};

use anyhow::{Context, Result, bail, ensure};
use quadrille_arena::{Candidate, EngineSettings, Entrant, Protocol};
use quadrille_games::{Computer, Game};

use crate::trainee::{Setup, Trainee};

impl<T: Trainee> Candidate for Setup<T> {
    fn computer(&self) -> Computer {
        T::computer(self)
    }
}

impl<T: Trainee> fmt::Debug for Setup<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(T::NAME)
    }
}

/// The engine that `KEY=VALUE,…` describes, and the settings that are not the engine's own.
fn parse<T: Trainee>(text: &str) -> Result<(Arc<Setup<T>>, Vec<&str>)> {
    let mut settings: Vec<_> = text.split(',').filter(|setting| !["", "default"].contains(setting)).collect();
    // Other settings may change the weights, so the file comes first.
    settings.sort_by_key(|setting| !setting.starts_with("network="));
    let (mut setup, mut others) = (Setup { weights: None, parameters: T::Parameters::default() }, Vec::new());
    for setting in settings {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        if key == "network" {
            setup.weights = Some(Arc::new(T::read(value.as_ref())?));
        } else if !T::set(&mut setup, key, value).with_context(|| format!("bad setting {setting:?}"))? {
            others.push(setting);
        }
    }
    Ok((Arc::new(setup), others))
}

/// A player that searches this many nodes a turn, unless its settings give it a limit.
pub fn entrant<T: Trainee>(text: &str, nodes: u64) -> Result<Entrant> {
    let (setup, others) = parse::<T>(text)?;
    let is_limit = |setting: &&str| {
        setting.split_once('=').is_none_or(|(key, _)| ["nodes", "time", "clock", "level"].contains(&key))
    };
    let limit = if others.iter().any(is_limit) { String::new() } else { format!(",nodes={nodes}") };
    Ok(format!("engine:{}{limit}", others.join(",")).parse::<Entrant>()?.with_candidate(setup))
}

/// A game that this trainee's engine plays.
pub fn game<T: Trainee>(spec: &str) -> Result<Game> {
    let game = quadrille_games::start(spec)?;
    ensure!(game.kind().name() == T::NAME, "{spec} is no game of {}", T::NAME);
    Ok(game)
}

#[derive(clap::Args)]
pub struct Ugi {
    /// KEY=VALUE,… with network=FILE or search parameters
    settings: String,
}

impl Ugi {
    pub fn run<T: Trainee>(&self) -> Result<()> {
        let (setup, others) = parse::<T>(&self.settings)?;
        if let Some(setting) = others.first() {
            bail!("{setting:?} is neither a network nor a search parameter");
        }
        let mut settings = EngineSettings::default();
        settings.candidate = Some(setup);
        Ok(quadrille_arena::serve(
            Protocol::Ugi,
            game::<T>(T::NAME)?,
            settings,
            io::stdin().lock(),
            io::stdout(),
            |_| {},
        )?)
    }
}
