//! What watchers are told of an event. Fields are named one by one, so that no key can slip out.

use quadrille_games::{Reason, Seat};
use serde::Serialize;
use utoipa::ToSchema;

use super::event::{Event, Offer, OfferKind};
use super::phrase::Phrase;

#[derive(Serialize, ToSchema)]
pub struct GameFrame<'event> {
    version: u32,
    #[serde(flatten)]
    change: Change<'event>,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Change<'event> {
    Created { game: &'event str },
    Join { seat: Seat, name: Option<&'event str>, bot: bool },
    Rename { seat: Seat, name: &'event str },
    Forget { seat: Seat },
    Turn { turn: &'event str, seat: Seat },
    Offer { kind: OfferKind, by: Seat, ply: usize },
    Accept { seat: Option<Seat> },
    Decline { seat: Seat },
    Takeback { ply: usize },
    End { winner: Option<Seat>, reason: Reason },
    Stall,
    Retry,
    Rematch { id: &'event str },
    Hints { hints: bool },
    Hide,
    Say { seat: Seat, phrase: Phrase },
}

pub(super) fn frame(event: &Event, version: u32) -> String {
    // A browser's own games have no watchers, and its first download is the smaller for it.
    if cfg!(target_family = "wasm") {
        return String::new();
    }
    let change = match *event {
        Event::Created(ref setup) => Change::Created { game: &setup.game },
        Event::Join { seat, ref name, bot, .. } => Change::Join { seat, name: name.as_deref(), bot },
        Event::Rename { seat, ref name } => Change::Rename { seat, name },
        Event::Forget { seat } => Change::Forget { seat },
        Event::Turn { ref turn, seat, .. } => Change::Turn { turn, seat },
        Event::Offer(Offer { kind, by, ply, .. }) => Change::Offer { kind, by, ply },
        Event::Accept { ref seats } => Change::Accept { seat: seats.first().copied() },
        Event::Decline { seat } => Change::Decline { seat },
        Event::Takeback { ply, .. } | Event::Undo { ply, .. } => Change::Takeback { ply },
        Event::End { winner, reason, .. } => Change::End { winner, reason },
        Event::Count { winner, .. } => Change::End { winner, reason: Reason::Count },
        Event::Ruling { winner, .. } => Change::End { winner, reason: Reason::Ruling },
        Event::Stall { .. } => Change::Stall,
        Event::Retry { .. } => Change::Retry,
        Event::Rematch { ref id } => Change::Rematch { id },
        Event::Hints { hints } => Change::Hints { hints },
        Event::Hide => Change::Hide,
        Event::Say { seat, phrase } => Change::Say { seat, phrase },
    };
    serde_json::to_string(&GameFrame { version, change }).expect("a frame is plain data")
}
