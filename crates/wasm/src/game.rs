//! Games kept in the browser. The page sends a game's events with each call, and stores those that follow.

use quadrille_api::game::{self, Command, Decision, Detail, Event, GameView, NewGame, Table, Viewer, Work, view};
use quadrille_api::print::File;
use quadrille_api::{ApiResult, Key, Refusal};
use serde::{Deserialize, Serialize};

use crate::json::{json, parse};

#[derive(Deserialize)]
pub struct Request {
    id: String,
    created_ms: i64,
    /// None for a game that this call begins.
    events: Vec<Event>,
    /// The play time.
    now: i64,
    /// The action's own JSON.
    body: String,
}

#[derive(Serialize)]
struct Answer<'table> {
    decision: Decision,
    game: GameView<'table>,
    /// Where a computer is to move.
    computer: Option<Work>,
    /// The play time at which the running clock is out.
    flag_at: Option<i64>,
}

impl Request {
    /// Folds the events, with one more if a clock has run out.
    fn table(&mut self) -> ApiResult<Table> {
        let (first, rest) = self.events.split_first().ok_or(Refusal::NoSuchGame)?;
        let mut table = Table::begin(&self.id, first.clone(), self.created_ms)?;
        rest.iter().try_for_each(|event| table.apply(event.clone()))?;
        if let Some(event) = table.call_time(self.now, 0) {
            table.apply(event.clone())?;
            self.events.push(event);
        }
        Ok(table)
    }
}

/// The action is `create`, `link`, or the name of a [`Command`].
pub fn answer(action: &str, mut request: Request) -> ApiResult<File> {
    let stored = request.events.len();
    let mut command = match action {
        "link" => return json(request.table()?.link()?),
        "create" => Command::Show {},
        _ => parse(&format!("{{\"{action}\":{}}}", request.body))?,
    };
    if stored == 0 && action == "create" {
        request.events.push(parse::<NewGame>(&request.body)?.on_device()?);
    } else if let (0, Command::Follow(follow)) = (stored, &mut command) {
        // A device that does not know the game has nothing to set against the link.
        follow.trust = true;
        request.events.push(follow.created()?);
    }
    let mut table = request.table()?;
    let mut decision = table.decide(&Key::here(), request.now, &command)?;
    for event in decision.events {
        table.apply(event.clone())?;
        request.events.push(event);
    }
    decision.events = request.events.split_off(stored);
    let viewer = Viewer { seats: table.seats_of(&Key::here()), knows_room: false };
    let game = view(&table, viewer, Some(request.now), Detail::Steps);
    json(Answer { decision, game, computer: table.computer_work(), flag_at: table.flag_at() })
}

pub fn record(mut request: Request) -> ApiResult<File> {
    let bytes = game::record(&request.table()?).to_pgn().into();
    Ok(File { content_type: "application/x-chess-pgn; charset=utf-8", name: String::new(), bytes })
}
