//! What both ends of a protocol share.

pub(crate) mod botzone;
mod language;
pub(crate) mod lines;
mod output;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use quadrille_games::{Dialect, Game, KINDS, Kind, quote};

use crate::SetupError;
pub use language::BotLanguage;
pub use output::Output;

/// A way for an engine and a referee to talk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// The Universal Game Interface, for every game, with turns in Quadrille's notation.
    Ugi,
    /// UCI as Fairy-Stockfish speaks it.
    Uci,
    /// CodinGame's.
    Codingame,
    /// Botzone's, in its simple form.
    Botzone,
    /// Botzone's, in its JSON form.
    BotzoneJson,
}

const NAMES: [(&str, Protocol); 5] = [
    ("ugi", Protocol::Ugi),
    ("uci", Protocol::Uci),
    ("codingame", Protocol::Codingame),
    ("botzone", Protocol::Botzone),
    ("botzone-json", Protocol::BotzoneJson),
];

/// UGI's dialect of every game.
struct OurNotation;

impl Dialect for OurNotation {
    fn protocol(&self) -> &'static str {
        "ugi"
    }

    fn usual_spec(&self) -> &'static str {
        KINDS[0].name()
    }

    fn write_turn(&self, turn: &str) -> String {
        turn.to_owned()
    }

    fn read_turn(&self, text: &str) -> Option<String> {
        Some(text.to_owned())
    }
}

impl Protocol {
    /// The spec of the game that this protocol plays unless told otherwise.
    pub fn usual_game(self) -> &'static str {
        self.first_dialect(KINDS).unwrap_or(&OurNotation).usual_spec()
    }

    /// Refuses a game whose turns this protocol cannot write.
    pub fn check(self, game: &Game) -> Result<(), SetupError> {
        if self == Protocol::Ugi || (game.seats() == 2 && self.first_dialect(&[game.kind()]).is_some()) {
            return Ok(());
        }
        let (usual, spec) = (self.usual_game(), game.spec());
        Err(SetupError(format!("{self} is for two-player {usual}, not {spec}: ugi plays every game")))
    }

    /// This protocol's dialect of a game that it accepts.
    pub(crate) fn dialect(self, game: &Game) -> &'static dyn Dialect {
        self.first_dialect(&[game.kind()]).unwrap_or(&OurNotation)
    }

    pub(crate) fn first_dialect(self, kinds: &[Kind]) -> Option<&'static dyn Dialect> {
        let name = if self.is_botzone() { Protocol::Botzone } else { self }.to_string();
        kinds.iter().flat_map(Kind::dialects).copied().find(|dialect| dialect.protocol() == name)
    }

    /// A turn in our notation. Anything that the dialect cannot read is left for the rules to refuse.
    pub(crate) fn read_turn(self, game: &Game, text: &str) -> String {
        self.dialect(game).read_turn(text).unwrap_or_else(|| text.to_owned())
    }

    /// Whether this is one of Botzone's two forms.
    pub fn is_botzone(self) -> bool {
        matches!(self, Protocol::Botzone | Protocol::BotzoneJson)
    }

    /// Whether a player can be given options and a time, as in UGI and UCI.
    pub(crate) fn is_told_limits(self) -> bool {
        matches!(self, Protocol::Ugi | Protocol::Uci)
    }

    /// The site's limit for a bot's first or later turn, where the protocol cannot tell a bot its time.
    pub(crate) fn site_limit(self, language: BotLanguage, first_turn: bool) -> Option<Duration> {
        match self {
            Protocol::Ugi | Protocol::Uci => None,
            Protocol::Codingame => Some(Duration::from_millis(if first_turn { 1000 } else { 200 })),
            Protocol::Botzone | Protocol::BotzoneJson => {
                Some(Duration::from_secs(1) * language.time_factor() * self.turn_factor(first_turn))
            }
        }
    }

    /// Botzone doubles a bot's time for its first turn, whatever that time is.
    pub(crate) fn turn_factor(self, first_turn: bool) -> u32 {
        if first_turn && self.is_botzone() { 2 } else { 1 }
    }

    /// What `go` puts before `time` and `inc` for each seat.
    pub(crate) fn clock_names(self) -> &'static [&'static str] {
        if self == Protocol::Uci { &["w", "b"] } else { &["p1", "p2", "p3", "p4"] }
    }
}

impl FromStr for Protocol {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Protocol, SetupError> {
        NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, protocol)| protocol).ok_or_else(|| {
            let names = NAMES.map(|(name, _)| name).join(", ");
            SetupError(format!("unknown protocol {}: the protocols are {names}", quote(text)))
        })
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let named = NAMES.iter().find(|(_, protocol)| protocol == self);
        formatter.write_str(named.expect("every protocol has a name").0)
    }
}
