//! How other sites' bots speak of this game.

use quadrille_core::Dialect;

pub(crate) const DIALECTS: &[&dyn Dialect] = &[&Codingame];

/// CodinGame numbers the directions as we do.
struct Codingame;

impl Dialect for Codingame {
    fn protocol(&self) -> &'static str {
        "codingame"
    }

    fn usual_spec(&self) -> &'static str {
        "soccer"
    }

    fn write_turn(&self, turn: &str) -> String {
        turn.to_owned()
    }

    fn read_turn(&self, text: &str) -> Option<String> {
        text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.to_owned())
    }
}
