use quadrille_core::{Computer, Kind, Level, Limits};
use serde_json::Value;

use crate::{KINDS, start};

/// The nodes of fixed searches, at every level, through the opening of each game's presets.
/// It is the same on every machine, and changes when the play does.
pub fn signature() -> u64 {
    KINDS.iter().map(of_game).sum()
}

fn of_game(kind: &Kind) -> u64 {
    const TURNS: u64 = 40;
    let about: Value = serde_json::from_str(kind.guide().about).expect("a guide is JSON");
    let specs = about["presets"].as_array().into_iter().flatten().filter_map(|preset| preset["game"].as_str());
    let (mut limits, mut nodes) = (Limits::for_nodes(4_000), 0);
    limits.memory_mb = 8;
    for spec in specs {
        let mut game = start(spec).expect("a preset is a game");
        for (seed, level) in (0..TURNS).zip((1..=10).rev().filter_map(Level::new).cycle()) {
            (limits.seed, limits.level) = (seed, level);
            let Some(advice) = Computer::default().think(&game, &limits) else { break };
            game.play(&advice.turn).expect("an advised turn is legal");
            nodes += advice.nodes;
        }
    }
    nodes
}
