//! Matches between settings that `quadrille match` cannot reach: other weights and search parameters.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use quadrille_amazons::training::{self, Parameters, Weights};
use quadrille_core::{Engine, Limits, Rules};

#[derive(Args)]
pub(crate) struct Duel {
    /// A game of two, such as amazons:size=8x8
    game: String,
    /// Settings such as weights=FILE,no-network,nodes=9000,time=50,threads=2,level=5,exploration=30, or "default"
    #[arg(value_parser = Player::parse)]
    first: Player,
    /// The opponent's settings
    #[arg(value_parser = Player::parse)]
    second: Player,
    /// Each opening is played from both sides
    #[arg(long, default_value_t = 200)]
    games: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone)]
struct Player {
    weights: Arc<Weights>,
    parameters: Parameters,
    limits: Limits,
}

impl Player {
    fn parse(text: &str) -> Result<Player> {
        let mut player = Player {
            weights: Weights::built_in(),
            parameters: Parameters::default(),
            limits: Limits::for_nodes(20_000),
        };
        for setting in text.split(',') {
            player.set(setting).with_context(|| format!("bad setting {setting:?}"))?;
        }
        Ok(player)
    }

    fn set(&mut self, setting: &str) -> Result<()> {
        let Player { weights, parameters, limits } = self;
        match setting.split_once('=').unwrap_or((setting, "")) {
            ("default", "") => {}
            ("no-network", "") => Arc::make_mut(weights).models.iter_mut().for_each(|model| model.network_squares = 0),
            ("weights", path) => *weights = Arc::new(crate::read_weights(Path::new(path))?),
            ("nodes", value) => (limits.nodes, limits.time) = (Some(value.parse()?), None),
            ("time", value) => (limits.nodes, limits.time) = (None, Some(Duration::from_millis(value.parse()?))),
            ("level", value) => (limits.nodes, limits.level) = (None, value.parse()?),
            ("threads", value) => limits.threads = value.parse()?,
            ("exploration", value) => parameters.exploration = value.parse()?,
            ("minimax", value) => parameters.minimax = value.parse()?,
            ("widening", value) => parameters.widening = value.parse()?,
            ("caution", value) => parameters.caution = value.parse()?,
            ("batching", value) => parameters.batching = value.parse()?,
            ("busy-penalty", value) => parameters.busy_penalty = value.parse()?,
            _ => bail!("there is no such setting"),
        }
        Ok(())
    }
}

impl Duel {
    pub(crate) fn run(&self) -> Result<()> {
        let players = [&self.first, &self.second];
        let mut engines = players.map(|player| training::engine(player.weights.clone(), player.parameters));
        let (mut wins, mut margins, mut squares) = (0, 0.0, 0.0);
        let pairs = self.games.div_ceil(2);
        for pair in 0..pairs {
            let mut random = fastrand::Rng::with_seed(self.seed << 32 | pair);
            let mut opening = crate::start(&self.game)?;
            ensure!(opening.seats() == 2, "a duel needs a game of two");
            for _ in 0..2 {
                let turn = opening.random_turn(&mut |choices| random.usize(..choices)).context("the game is over")?;
                opening.play(&turn)?;
            }
            let mut margin = 0.0;
            for first_seat in 0..2 {
                let mut position = opening.clone();
                while let Some(mover) = position.status().to_move.filter(|_| !position.is_separated()) {
                    let player = mover.index() ^ first_seat;
                    let mut limits = players[player].limits.clone();
                    limits.seed = random.u64(..);
                    position.play(&engines[player].think(&position, &limits, &mut |_| ()).turn)?;
                }
                let (leads, _) = training::analyse(&mut engines[0], &position, &players[0].limits, 0);
                wins += u64::from(leads[first_seat] > 0.0);
                margin += f64::from(leads[first_seat]) / 2.0;
            }
            (margins, squares) = (margins + margin, squares + margin * margin);
        }
        let (games, pairs) = (2 * pairs, pairs as f64);
        let (score, margin) = (wins as f64 / games as f64, margins / pairs);
        let score_error = 1.96 * (score * (1.0 - score) / games as f64).sqrt();
        let margin_error = 1.96 * ((squares / pairs - margin * margin) / pairs).sqrt();
        println!(
            "{wins}-{}: {:.1}% ± {:.1}, {:+.0} Elo; ahead by {margin:+.2} ± {margin_error:.2} turns (95% intervals)",
            games - wins,
            100.0 * score,
            100.0 * score_error,
            400.0 * (score / (1.0 - score)).log10()
        );
        Ok(())
    }
}
