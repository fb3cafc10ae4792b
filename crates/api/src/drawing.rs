//! The call that turns a drawing, copied from paper, back into a game.

use quadrille_study::{Explanation, Message};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{ApiResult, Code};

#[derive(Deserialize, ToSchema)]
pub struct DrawingRequest {
    pub game: String,
    /// Each between two neighbouring points `[x, y]`, counted from the board's bottom left corner. Their order is kept
    /// if it can be played.
    #[schema(value_type = Vec<Vec<Vec<i32>>>, example = json!([[[4, 5], [4, 6]], [[4, 6], [5, 6]]]))]
    pub segments: Vec<[(i32, i32); 2]>,
}

pub fn explain(request: &DrawingRequest) -> ApiResult<Explanation> {
    let game = quadrille_games::start(&request.game)?;
    let refusal = || Code::BadGame.because(Message::new("record-no-drawing").with("game", game.kind().name()));
    quadrille_study::explain_drawing(&game, &request.segments).ok_or_else(refusal)
}
