//! Looks a position up among the server's games.

use quadrille_api::explorer::{ExampleGame, ExploreRequest, Explored, MOST_EXAMPLES};
use quadrille_api::game::Occupant;
use quadrille_games::{Game, PositionKey};
use quadrille_study::explore::{Count, Filter, Score};
use serde::Deserialize;
use utoipa::ToSchema;

use super::index::{UNRATED, name_number};
use crate::app::App;
use crate::error::ApiResult;
use crate::storage::statement;
use crate::streams::unless_gone;

/// Only the latest games count, so that no question keeps the database from the games in play for long.
const MOST_GAMES: usize = 5_000;
/// How many of a turn's games are looked at for examples.
const MOST_TRIED: usize = 64;

#[derive(Deserialize, ToSchema)]
pub(super) struct ServedRequest {
    #[serde(flatten)]
    asked: ExploreRequest,
    #[serde(flatten)]
    filter: Filter,
}

#[derive(Deserialize)]
struct Visit {
    position: PositionKey,
    ended_ms: i64,
    stream: String,
    ply: usize,
    turn: String,
    score: char,
}

/// Holds for a row of `explored_seats` whose person is not to be pointed out.
macro_rules! unlisted {
    () => {
        "EXISTS (SELECT 1 FROM holders CROSS JOIN people WHERE hash = holder AND people.id = holders.person
            AND (listed = 0 OR EXISTS (SELECT 1 FROM barred WHERE barred.person = people.id)))"
    };
}

/// SQLite joins the tables of a `CROSS JOIN` in the order given, and `first` has an index in the order wanted.
#[rustfmt::skip]
macro_rules! visits_sql {
    ($first:literal, $tables:literal, $more:expr) => {
        concat!(
            "SELECT position, turns.ended_ms, turns.stream, ply, turn, score FROM ", $tables,
            " CROSS JOIN explored_games AS games CROSS JOIN streams
            WHERE position = $1 AND rating >= $2 AND rating <= $3 AND games.stream = turns.stream
            AND streams.id = turns.stream AND streams.version = games.version AND shown = 2", $more,
            " ORDER BY ", $first, ".ended_ms DESC, ", $first, ".stream DESC LIMIT $4"
        )
    };
}

const OF_ALL: &str = visits_sql!("turns", "explored_turns AS turns", "");
const OF_PLAYER: &str = visits_sql!(
    "seats",
    "explored_seats AS seats CROSS JOIN explored_turns AS turns",
    concat!(
        " AND name = $5 AND seat = COALESCE($6, seat)
        AND turns.ended_ms = seats.ended_ms AND turns.stream = seats.stream AND NOT ",
        unlisted!()
    )
);

pub(super) async fn explore(app: &App, ServedRequest { asked, filter }: ServedRequest) -> ApiResult<Explored> {
    let ExploreRequest { played, examples } = asked;
    let game = app.compute_briefly(move || played.replay()).await??;
    let (key, mut visits) = (game.key(), visits(app, &game, &filter).await?);
    let limited = visits.len() > MOST_GAMES;
    visits.truncate(MOST_GAMES);
    let counts = Vec::from_iter(visits.iter().map(|Visit { position, turn, score, .. }| Count {
        turn: turn.clone(),
        mirrored: *position != key,
        score: Score::from_sign(*score),
        games: 1,
    }));
    let (mut explored, places) = app.compute_briefly(move || Explored::of(&game, &counts, examples.as_deref())).await?;
    for place in places.into_iter().take(if app.config.no_public_list { 0 } else { MOST_TRIED }) {
        if explored.examples.len() < MOST_EXAMPLES {
            explored.examples.extend(example(app, &visits[place], key).await?);
        }
    }
    Ok(Explored { limited, ..explored })
}

/// The latest first.
async fn visits(app: &App, game: &Game, filter: &Filter) -> ApiResult<Vec<Visit>> {
    let (least, most) = filter.ratings().map_or((UNRATED, i64::MAX), |(least, most)| (least.into(), most.into()));
    let mut keys = vec![game.key(), game.mirror_key()];
    keys.dedup();
    let mut visits: Vec<Visit> = Vec::new();
    for key in keys {
        let find = match &filter.player {
            None => statement!(OF_ALL, key, least, most, MOST_GAMES + 1),
            Some(_) if app.config.no_public_list => break,
            Some(name) => statement!(OF_PLAYER, key, least, most, MOST_GAMES + 1, name_number(name), filter.seat),
        };
        visits.extend(app.storage.rows(find).await?);
    }
    visits.sort_by(|one, other| (other.ended_ms, &other.stream).cmp(&(one.ended_ms, &one.stream)));
    // One name may have several seats of a game.
    visits.dedup_by(|one, other| one.stream == other.stream);
    Ok(visits)
}

/// The game of an unlisted person is counted, and is no example.
async fn example(app: &App, visit: &Visit, key: PositionKey) -> ApiResult<Option<ExampleGame>> {
    let sql = concat!("SELECT seat FROM explored_seats WHERE stream = $1 AND ", unlisted!());
    if app.storage.row::<(i64,)>(statement!(sql, visit.stream)).await?.is_some() {
        return Ok(None);
    }
    let table = unless_gone(app.games.load(&visit.stream).await)?.filter(|table| table.is_shown());
    Ok(table.map(|table| {
        let name = |(_, occupant): (_, &Occupant)| match occupant {
            Occupant::Human { name, .. } => name.clone().unwrap_or_default(),
            _ => String::new(),
        };
        ExampleGame {
            names: table.seats().map(name).collect(),
            turns: table.board.turns().to_vec(),
            ply: visit.ply,
            mirrored: visit.position != key,
            winner: table.status().winner,
            id: Some(table.id),
        }
    }))
}
