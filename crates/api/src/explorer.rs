//! Calls of the explorer: what was played in a position, in a book or in games that the caller has counted.

use quadrille_games::{Game, Seat};
use quadrille_study::explore::{self, Count, Line, Spellings, book};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::ApiResult;
use crate::error::within;
use crate::positions::Played;

pub const MOST_EXAMPLES: usize = 8;
const MOST_COUNTS: u64 = 20_000;

#[derive(Deserialize, ToSchema)]
pub struct ExploreRequest {
    #[serde(flatten)]
    pub played: Played,
    /// The `turn` of one of the lines, to get examples of it.
    pub examples: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Explored {
    /// Commonest first.
    pub lines: Vec<Line>,
    /// At most 8.
    pub examples: Vec<ExampleGame>,
    /// Whether so many games reach the position that only the latest are counted.
    pub limited: bool,
}

#[derive(Serialize, ToSchema)]
pub struct ExampleGame {
    /// Of a served game.
    pub id: Option<String>,
    /// By seat, and empty where unknown.
    pub names: Vec<String>,
    /// The whole game.
    pub turns: Vec<String>,
    /// After how many turns it reaches the position.
    pub ply: usize,
    /// Whether it has the position's mirror image.
    pub mirrored: bool,
    /// Null in a draw.
    pub winner: Option<Seat>,
}

impl Explored {
    /// Also gives the places of the counts that the turn in `examples` stands for, in their order.
    pub fn of(game: &Game, counts: &[Count], examples: Option<&str>) -> (Explored, Vec<usize>) {
        // Turns that lead to the same position have the same picture.
        let lines = explore::lines(game, counts, Spellings::Together);
        let asked = lines.iter().find(|line| Some(line.turn.as_str()) == examples);
        let places = asked.map(|line| line.counts.clone()).unwrap_or_default();
        (Explored { lines, examples: Vec::new(), limited: false }, places)
    }
}

#[derive(Serialize, ToSchema)]
pub struct BookPage {
    #[serde(flatten)]
    pub explored: Explored,
    /// How many turns deep this board's book is: 0 where it has none.
    pub depth: usize,
}

pub fn in_book(request: ExploreRequest) -> ApiResult<BookPage> {
    let game = request.played.replay()?;
    let visits = book::visits(&game);
    let counts = Vec::from_iter(visits.iter().map(|visit| visit.count.clone()));
    let (mut explored, places) = Explored::of(&game, &counts, request.examples.as_deref());
    let example = |visit: &book::Visit| ExampleGame {
        id: None,
        names: vec![String::new(); game.seats()],
        turns: visit.turns.iter().map(ToString::to_string).collect(),
        ply: visit.ply,
        mirrored: visit.count.mirrored,
        winner: visit.count.score.winner,
    };
    explored.examples.extend(places.into_iter().take(MOST_EXAMPLES).map(|place| example(&visits[place])));
    Ok(BookPage { explored, depth: if book::covers(&game) { book::OPENING_TURNS } else { 0 } })
}

#[derive(Deserialize, ToSchema)]
pub struct SumRequest {
    #[serde(flatten)]
    pub played: Played,
    /// What games of the caller's own played in the position, or in its mirror image.
    #[schema(max_items = 20000)]
    pub counts: Vec<Count>,
}

#[derive(Serialize, ToSchema)]
pub struct Sums {
    /// Commonest first.
    pub lines: Vec<Line>,
    /// For each line, which of the counts it adds up, by their places from 0.
    pub parts: Vec<Vec<usize>>,
}

pub fn sum(request: SumRequest) -> ApiResult<Sums> {
    within("counts", request.counts.len() as u64, 0..=MOST_COUNTS)?;
    let Explored { lines, .. } = Explored::of(&request.played.replay()?, &request.counts, None).0;
    Ok(Sums { parts: lines.iter().map(|line| line.counts.clone()).collect(), lines })
}
