//! What written turns draw, so that the app can show them without knowing any rules.

use quadrille_games::{Gesture, Lattice, Seat, Shape};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::error::within;
use crate::positions::Played;
use crate::{ApiResult, Refusal};

const MOST_TURNS: u64 = 200;

#[derive(Deserialize, ToSchema)]
pub struct GesturesRequest {
    #[serde(flatten)]
    pub played: Played,
    /// At most 200 more turns, in the order of a walk through their tree.
    pub further: Vec<FurtherTurn>,
}

#[derive(Deserialize, ToSchema)]
pub struct FurtherTurn {
    /// How many turns it follows: all of `turns`, and then those of the line that the entry before it ends.
    pub ply: u64,
    pub turn: String,
}

#[derive(Serialize, ToSchema)]
pub struct DrawnTurns {
    /// As in the game's scenes.
    pub width: u32,
    pub height: u32,
    pub lattice: Lattice,
    /// Whether turns start where a ball is.
    pub has_ball: bool,
    /// One for each entry of `further`.
    pub turns: Vec<DrawnTurn>,
}

#[derive(Serialize, ToSchema)]
pub struct DrawnTurn {
    pub seat: Option<Seat>,
    /// None for a turn that draws nothing, such as leaving the game.
    pub gestures: Vec<Gesture>,
}

pub fn gestures(GesturesRequest { played, further }: GesturesRequest) -> ApiResult<DrawnTurns> {
    within("further", further.len() as u64, 1..=MOST_TURNS)?;
    let start = played.replay()?.continuation();
    let (first, scene) = (played.turns.len() as u64, start.scene());
    let (mut line, mut turns) = (vec![start], Vec::new());
    for FurtherTurn { ply, turn } in further {
        let depth = (within("ply", ply, first..=first + line.len() as u64 - 1)? - first) as usize;
        line.truncate(depth + 1);
        let mut game = line[depth].continuation();
        game.play(&turn).map_err(|why| Refusal::IllegalTurn { number: ply as usize + 1, why: why.into() })?;
        let after = game.scene();
        turns.push(DrawnTurn { seat: after.last_seat, gestures: after.last_turn });
        line.push(game);
    }
    let has_ball = scene.shapes.iter().any(|shape| matches!(shape, Shape::Ball { .. }));
    Ok(DrawnTurns { width: scene.width, height: scene.height, lattice: scene.lattice, has_ball, turns })
}
