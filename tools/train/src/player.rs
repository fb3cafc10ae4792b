//! The engine with a candidate network or other search settings.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use quadrille_core::{Engine, Limits, Rules};
use quadrille_soccer::SoccerEngine;
use quadrille_soccer::training::{self, Network, Parameters};

use crate::self_play::start;

pub struct Player {
    pub engine: SoccerEngine,
    pub limits: Limits,
}

impl Player {
    pub fn parse(text: &str, nodes: u64) -> anyhow::Result<Player> {
        let (mut network, mut parameters, mut limits) = (None, Parameters::default(), Limits::for_nodes(nodes));
        for setting in text.split(',').filter(|setting| !setting.is_empty()) {
            let (key, value) = setting.split_once('=').with_context(|| format!("{setting} has no value"))?;
            match key {
                "network" => {
                    network = Some(Arc::new(Network::from_bytes(&std::fs::read(value)?).map_err(|why| anyhow!(why))?))
                }
                "nodes" => limits.nodes = Some(value.parse()?),
                "level" => (limits.level, limits.nodes) = (value.parse()?, None),
                "exploration" => parameters.exploration = value.parse()?,
                "averaging" => parameters.averaging = value.parse()?,
                "caution" => parameters.caution = value.parse()?,
                "unlisted_penalty" => parameters.unlisted_penalty = value.parse()?,
                "first_listed" => parameters.first_listed = value.parse()?,
                _ => bail!("there is no setting {key}"),
            }
        }
        limits.nodes = limits.nodes.or((limits.level == quadrille_core::Level::FULL).then_some(nodes));
        Ok(Player { engine: training::engine_with(network, parameters), limits })
    }
}

/// Speaks just enough UGI for `quadrille match`, so that a candidate can meet other programs.
pub fn speak_ugi(settings: &str, spec: &str) -> anyhow::Result<()> {
    let (mut player, pitch) = (Player::parse(settings, u64::MAX)?, start(spec)?);
    let mut game = pitch.clone();
    for line in std::io::stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugi"] => println!("ugiok"),
            ["isready"] => println!("readyok"),
            ["position", "startpos", ref moves @ ..] => {
                game = pitch.clone();
                moves.iter().skip(1).try_for_each(|turn| game.play(turn).map(drop))?;
            }
            ["go", ref limits @ ..] => {
                if let ["movetime", time] = limits {
                    player.limits.time = Some(Duration::from_millis(time.parse()?));
                }
                let advice = player.engine.think(&game, &player.limits, &mut |_| {});
                println!("info nodes {}\nbestmove {}", advice.nodes, advice.turn);
            }
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}
