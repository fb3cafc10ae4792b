//! Paper soccer and Amazons behind one interface: rules, engines and drawings.
//!
//! A *spec* such as `soccer:size=6x8,halfway` or `amazons:size=8x8,paper` starts a [`Game`]. Turns
//! are strings in the game's notation. A [`Computer`] plays any game.
//!
//! ```
//! use quadrille_games::{Computer, Limits, Seat};
//!
//! let mut game = quadrille_games::start("soccer:size=4x4")?;
//! game.play("0")?;
//! assert_eq!(game.status().to_move, Some(Seat::SECOND));
//! assert!(game.play("4").is_err(), "that segment is already drawn");
//!
//! let mut computer = Computer::default();
//! while let Some(advice) = computer.think(&game, &Limits::for_nodes(1_000)) {
//!     game.play(&advice.turn)?;
//! }
//! assert!(game.status().winner.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(all(feature = "rules-only", target_arch = "wasm32"))]
mod rules_only;

pub use quadrille_core::*;
#[cfg(all(feature = "rules-only", target_arch = "wasm32"))]
use rules_only::kind;

#[cfg(not(all(feature = "rules-only", target_arch = "wasm32")))]
const fn kind<R: Rules, E: Engine<R>>() -> Kind {
    Kind::of::<R, E>()
}

/// The catalogue: every game that Quadrille plays.
pub const KINDS: &[Kind] = &[
    kind::<quadrille_soccer::Soccer, quadrille_soccer::SoccerEngine>(),
    kind::<quadrille_amazons::Amazons, quadrille_amazons::AmazonsEngine>(),
];

/// Starts the game that a spec names.
pub fn start(spec: &str) -> Result<Game, SpecError> {
    let spec = Spec::parse(spec)?;
    match KINDS.iter().find(|kind| kind.name().eq_ignore_ascii_case(spec.name())) {
        Some(kind) => kind.start(&spec),
        None => {
            let names: Vec<_> = KINDS.iter().map(Kind::name).collect();
            Err(SpecError::new(format!("unknown game {}: the games are {}", quote(spec.name()), names.join(", "))))
        }
    }
}
