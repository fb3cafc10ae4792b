//! A game as the API shows it.

use quadrille_games::{Scene, Seat, Status, StepGraph};
use quadrille_study::Record;
use serde::Serialize;
use utoipa::ToSchema;

use super::event::{Declined, Occupant, Offer, Series};
use super::phrase::Said;
use super::table::Table;
use super::time_control::TimeControl;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Plain,
    Scene,
    Steps,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView<'table> {
    id: &'table str,
    /// The spec.
    game: &'table str,
    /// When it was made, since 1970.
    created_ms: i64,
    /// The number of the last event.
    version: u32,
    /// The last event that changed the position or ended the game.
    position_version: u32,
    turns: &'table [String],
    status: Status,
    seats: Vec<SeatView>,
    /// The seats that the token sent plays.
    yours: Vec<Seat>,
    clock: Option<ClockView>,
    /// Whether it is played at one sitting, so that a player who leaves is missed.
    live: bool,
    offer: Option<Offer>,
    /// The latest offer, if it came to nothing and its maker has not played since.
    declined: Option<Declined>,
    /// Whether a takeback has removed something that `redo` would put back.
    undone: bool,
    /// Whether the token sent may call the game off.
    may_call_off: bool,
    /// Whether it may offer a draw.
    may_offer_draw: bool,
    /// Whether it may say another phrase.
    may_say: bool,
    /// The players' phrases, for the players alone.
    said: &'table [Said],
    /// Whether the computer that is to move has failed, and waits for `retry`.
    stalled: bool,
    series: SeriesView,
    /// The next game's id.
    rematch: Option<&'table str>,
    /// The id of the room that it belongs to, for that room's players and organiser alone: it lets anybody in.
    room: Option<&'table str>,
    in_room: bool,
    hints: bool,
    rated: bool,
    /// Whether it is listed for watchers.
    shown: bool,
    /// Whether it comes from a challenge.
    paired: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    scene: Option<Scene>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    steps: Option<StepGraph>,
}

#[derive(Serialize, ToSchema)]
struct SeatView {
    kind: SeatKind,
    level: Option<u8>,
    name: Option<String>,
    /// Whether whoever joined said that they are a program.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bot: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
enum SeatKind {
    Human,
    Open,
    Engine,
}

#[derive(Serialize, ToSchema)]
struct ClockView {
    #[serde(flatten)]
    control: TimeControl,
    /// As of this answer.
    remaining_ms: Vec<i64>,
    /// The seat being charged.
    running: Option<Seat>,
    /// What is left for a first turn, while that has a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    first_turn_ms: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct SeriesView {
    #[serde(flatten)]
    series: Series,
    over: bool,
}

/// Who is looking at a game.
#[derive(Clone, Default)]
pub struct Viewer {
    pub seats: Vec<Seat>,
    /// Whether they organise the game's room or play in it.
    pub knows_room: bool,
}

/// `now` is the play time, where something is counting down.
pub fn view(table: &Table, viewer: Viewer, now: Option<i64>, detail: Detail) -> GameView<'_> {
    let status = table.status();
    let seat = |occupant: &Occupant| match occupant {
        Occupant::Human { name, bot, .. } => {
            SeatView { kind: SeatKind::Human, level: None, name: name.clone(), bot: *bot }
        }
        Occupant::Open => SeatView { kind: SeatKind::Open, level: None, name: None, bot: false },
        Occupant::Engine { level } => SeatView { kind: SeatKind::Engine, level: Some(*level), name: None, bot: false },
    };
    let steps = || if status.over { StepGraph::default() } else { table.board.step_graph() };
    GameView {
        id: &table.id,
        game: &table.setup.game,
        created_ms: table.created_ms,
        version: table.version(),
        position_version: table.position_version,
        turns: table.board.turns(),
        seats: table.setup.seats.iter().map(seat).collect(),
        may_call_off: table.may_call_off(&viewer.seats),
        may_offer_draw: table.allow_draw(&viewer.seats).is_ok(),
        may_say: table.speaker(&viewer.seats).is_ok(),
        said: if viewer.seats.is_empty() { &[] } else { &table.said },
        yours: viewer.seats,
        live: table.is_live(),
        clock: table.clock.as_ref().map(|clock| ClockView {
            control: clock.control,
            remaining_ms: clock.remaining(now),
            running: clock.running(),
            first_turn_ms: table.first_turn_by().zip(now).map(|(deadline, now)| (deadline - now).max(0)),
        }),
        offer: table.offer.clone(),
        declined: table.declined,
        undone: !table.undone.is_empty(),
        stalled: table.stalled,
        series: SeriesView { series: table.series(), over: table.series_is_over() },
        rematch: table.rematch.as_deref(),
        room: table.setup.room.as_ref().filter(|_| viewer.knows_room).map(|room| room.id.as_str()),
        in_room: table.setup.room.is_some(),
        hints: table.setup.hints,
        rated: table.setup.rated,
        shown: table.setup.shown,
        paired: table.setup.paired,
        scene: (detail >= Detail::Scene).then(|| table.board.scene()),
        steps: (detail >= Detail::Steps).then(steps),
        status,
    }
}

pub fn record(table: &Table) -> Record {
    let names = table.setup.seats.iter().map(|occupant| match occupant {
        Occupant::Human { name, .. } => name.clone().unwrap_or_default(),
        Occupant::Open => String::new(),
        Occupant::Engine { level } => format!("Quadrille level {level}"),
    });
    let mut record = Record::new(&table.board).with_names(names);
    if let Ok(created) = time::OffsetDateTime::from_unix_timestamp(table.created_ms / 1_000) {
        record = record.with_tag("Date", created.date().to_string().replace('-', "."));
    }
    if let Some(title) = table.setup.room.as_ref().and_then(|room| room.title.as_ref()) {
        record = record.with_tag("Event", title);
    }
    let round = table.setup.room.as_ref().map_or(table.setup.series.number as usize, |room| room.round);
    record = record.with_tag("Round", round.to_string());
    if let Some(control) = table.setup.clock {
        record = record.with_tag("TimeControl", control.to_string());
    }
    for (seat, _) in table.seats().filter(|(_, occupant)| matches!(occupant, Occupant::Human { bot: true, .. })) {
        record = record.with_program(seat);
    }
    match table.status() {
        Status { winner, reason: Some(reason), .. } if !table.is_called_off() => record.with_result(winner, reason),
        _ => record,
    }
}
