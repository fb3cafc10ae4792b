//! The edge where a game's types are erased.

mod actions;
mod coach;
mod computer;
mod dialect;
mod notation;
mod position;

use std::any::Any;
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use actions::AnyActions;
pub use coach::*;
use computer::AnyEngine;
pub use computer::Computer;
pub use dialect::*;
pub use notation::*;
use position::{AnyPosition, Typed};

use crate::{
    Count, Engine, Guide, Limits, Numbered, PositionKey, Rules, Scene, Seat, Shape, Spec, SpecError, Speed, Status,
    StepGraph, TurnError,
};

/// An entry in the catalogue of games: all that the rest of Quadrille knows about one.
#[derive(Clone, Copy)]
pub struct Kind {
    name: &'static str,
    guide: Guide,
    counts: bool,
    start: fn(&Spec) -> Result<Box<dyn AnyPosition>, SpecError>,
    engine: Option<&'static AnyEngine>,
    notation: Option<&'static dyn Notation>,
    teacher: Option<&'static dyn Teacher>,
    dialects: &'static [&'static dyn Dialect],
    actions: Option<&'static AnyActions>,
    book: Option<fn() -> &'static str>,
}

impl Kind {
    /// Makes an entry from what every game has: rules, an engine and a guide.
    pub const fn of<R: Rules, E: Engine<R>>(guide: Guide) -> Kind {
        Kind {
            name: R::NAME,
            guide,
            counts: E::COUNTS,
            start: |spec| Ok(Box::new(Typed(R::from_spec(spec)?))),
            engine: Some(const { &AnyEngine::of::<R, E>() }),
            notation: None,
            teacher: None,
            dialects: &[],
            actions: None,
            book: None,
        }
    }

    /// Adds the other ways in which people and programs write this game down.
    #[must_use]
    pub const fn with_notation(self, notation: &'static dyn Notation) -> Kind {
        Kind { notation: Some(notation), ..self }
    }

    /// Adds the game's own reasons in reviews, and its puzzles.
    #[must_use]
    pub const fn with_teacher(self, teacher: &'static dyn Teacher) -> Kind {
        Kind { teacher: Some(teacher), ..self }
    }

    /// Adds the ways in which other sites' bots speak of this game.
    #[must_use]
    pub const fn with_dialects(self, dialects: &'static [&'static dyn Dialect]) -> Kind {
        Kind { dialects, ..self }
    }

    /// Adds the numbers of this game's steps, which programs that learn need. `R` must be its own rules.
    #[must_use]
    pub const fn with_actions<R: Numbered>(self) -> Kind {
        Kind { actions: Some(const { &AnyActions::of::<R>() }), ..self }
    }

    /// Adds the opening book that this game's engine made.
    #[must_use]
    pub const fn with_book(self, book: fn() -> &'static str) -> Kind {
        Kind { book: Some(book), ..self }
    }

    /// The entry with only what a board and the app's pages need, so that a small build leaves the rest out.
    #[doc(hidden)]
    #[must_use]
    pub const fn rules_only(self) -> Kind {
        let guide = Guide { sheet: "{}", ..self.guide };
        Kind { guide, engine: None, notation: None, teacher: None, dialects: &[], actions: None, book: None, ..self }
    }

    /// The other ways in which this game is written down.
    pub fn notation(&self) -> Option<&'static dyn Notation> {
        self.notation
    }

    /// The game's own reasons and puzzles.
    pub fn teacher(&self) -> Option<&'static dyn Teacher> {
        self.teacher
    }

    /// How other sites' bots speak of this game.
    pub fn dialects(&self) -> &'static [&'static dyn Dialect] {
        self.dialects
    }

    /// The opening book: a game on each line, as its spec, its winner and its turns. It may be empty.
    pub fn book(&self) -> &'static str {
        self.book.map_or("", |book| book())
    }

    /// The name that starts this game's specs.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The game's presets, rules pages and words.
    pub fn guide(&self) -> Guide {
        self.guide
    }

    /// Whether this game can be finished by [counting](Game::count).
    pub fn counts(&self) -> bool {
        self.counts
    }

    /// Starts a game with a spec's options.
    pub fn start(&self, spec: &Spec) -> Result<Game, SpecError> {
        Ok(Game { kind: *self, position: (self.start)(spec)?, turns: Vec::new() })
    }

    /// Measures move generation, evaluation and search, for about this long each.
    pub fn bench(&self, time: Duration) -> Vec<Speed> {
        self.engine.map(|engine| (engine.bench)(time)).unwrap_or_default()
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// A game of any kind and the turns played so far.
pub struct Game {
    kind: Kind,
    position: Box<dyn AnyPosition>,
    turns: Vec<String>,
}

impl Game {
    /// Which game this is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The spec, with its options in order and defaults left out.
    pub fn spec(&self) -> String {
        self.position.spec()
    }

    /// How many players started.
    pub fn seats(&self) -> usize {
        self.position.seats()
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> Status {
        self.position.status()
    }

    /// The turns played, in standard notation.
    pub fn turns(&self) -> &[String] {
        &self.turns
    }

    /// Whether a text is a turn in this game's notation, legal or not.
    pub fn is_turn(&self, text: &str) -> bool {
        self.position.is_turn(text)
    }

    /// Plays a whole turn. After an error nothing has changed.
    pub fn play(&mut self, turn: &str) -> Result<(), TurnError> {
        self.turns.push(self.position.play(turn)?);
        Ok(())
    }

    /// This game as it stood after its first `plies` turns.
    #[must_use]
    pub fn rewound(&self, plies: usize) -> Game {
        let start = Spec::parse(&self.spec()).and_then(|spec| self.kind.start(&spec));
        let mut game = start.expect("a written spec reads back");
        for turn in self.turns.iter().take(plies) {
            game.play(turn).expect("a played turn plays again");
        }
        game
    }

    /// The position alone, to try turns from it without copying those before. Its [`turns`](Game::turns) are only
    /// the later ones, so it cannot be [rewound](Game::rewound).
    #[doc(hidden)]
    #[must_use]
    pub fn continuation(&self) -> Game {
        Game { kind: self.kind, position: self.position.boxed_clone(), turns: Vec::new() }
    }

    /// The turn by which a seat leaves while the others play on. `None` where leaving ends the game.
    pub fn leaving_turn(&self, seat: Seat) -> Option<String> {
        self.position.leaving_turn(seat)
    }

    /// Whether this variant can end in a draw, so that players may agree to one.
    pub fn has_draws(&self) -> bool {
        self.position.has_draws()
    }

    /// The seats that are not out.
    pub fn still_playing(&self) -> impl Iterator<Item = Seat> + use<> {
        let out = self.status().out.unwrap_or_default();
        (0..self.seats()).map(Seat::from_index).filter(move |seat| !out.contains(seat))
    }

    /// Visits every legal turn until told to stop. There can be billions.
    pub fn for_each_turn(&self, mut visit: impl FnMut(&str) -> ControlFlow<()>) {
        self.position.for_each_turn(&mut visit);
    }

    /// A legal turn made of random steps, or `None` once the game is over.
    /// `choose(n)` must give a number below `n`.
    pub fn random_turn(&self, mut choose: impl FnMut(usize) -> usize) -> Option<String> {
        self.position.random_turn(&mut choose)
    }

    /// The number of turn sequences of exactly this length.
    pub fn perft(&self, depth: u32) -> u64 {
        self.position.perft(depth)
    }

    /// The drawing of the position.
    pub fn scene(&self) -> Scene {
        self.position.scene()
    }

    /// Shapes that explain the position when drawn over its scene, such as territory.
    pub fn overlay(&self) -> Vec<Shape> {
        self.position.overlay()
    }

    /// Every way to make the next turn.
    pub fn step_graph(&self) -> StepGraph {
        self.position.step_graph()
    }

    /// The position's key, which is the same however it was reached.
    pub fn key(&self) -> PositionKey {
        self.position.key(false)
    }

    /// The key of its left-right mirror image. In a symmetric position that is its own key.
    pub fn mirror_key(&self) -> PositionKey {
        self.position.key(true)
    }

    /// The key at the start, and after each turn.
    pub fn keys(&self) -> Vec<PositionKey> {
        self.rewound(0).position.keys_along(&self.turns)
    }

    /// A turn, legal or not, in the left-right mirror image of the board. `None` for a text that is no turn.
    pub fn mirror_turn(&self, turn: &str) -> Option<String> {
        self.position.mirror_turn(turn)
    }

    /// Counts a separated position; `None` for any other.
    pub fn count(&self, limits: &Limits) -> Option<Count> {
        (self.kind.engine?.count)(self, limits)
    }

    /// The position with its own type, if that is `R`.
    pub fn position<R: Rules>(&self) -> Option<&R> {
        (&*self.position as &dyn Any).downcast_ref().map(|Typed(position)| position)
    }
}

impl Clone for Game {
    fn clone(&self) -> Game {
        Game { kind: self.kind, position: self.position.boxed_clone(), turns: self.turns.clone() }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} after {:?}", self.spec(), self.turns)
    }
}
