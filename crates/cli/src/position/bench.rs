//! `bench`: every game's speeds on one thread, and a signature of its play.

use std::time::Duration;

use clap::Args;
use indicatif::HumanCount;
use quadrille_games::KINDS;
use quadrille_search::VectorPath;
use serde_json::json;

use crate::arguments;
use crate::failure::Outcome;
use crate::output::{say, say_json};

#[derive(Args)]
pub struct Bench {
    /// Milliseconds for each figure
    #[arg(long, value_name = "MS", default_value = "300", value_parser = arguments::milliseconds)]
    time: Duration,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Outcome {
        let vector_path = VectorPath::in_use().name();
        let signature = quadrille_games::signature();
        let speeds = KINDS.iter().flat_map(|kind| kind.bench(self.time));
        if self.json {
            let speeds: Vec<_> = speeds.collect();
            return Ok(say_json(&json!({ "vector_path": vector_path, "signature": signature, "speeds": speeds }))?);
        }
        say(format!("Vector path: {vector_path}"))?;
        say(format!("Signature: {signature} nodes"))?;
        for speed in speeds {
            say(format!("{:<28}{:>18} {}/s", speed.game, HumanCount(speed.per_second).to_string(), speed.measure))?;
        }
        Ok(())
    }
}
