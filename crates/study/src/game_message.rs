//! A game's messages: reading them from JSON, and the turns that they name.

use quadrille_games::{KINDS, Language, Message};
use quadrille_text::Argument;
use serde::{Deserialize, Deserializer};

/// Reads one, and gives it the texts that have its key: JSON does not say whose it is.
pub(crate) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Message, D::Error> {
    let message = Message::deserialize(deserializer)?;
    let mut texts = KINDS.iter().map(|kind| kind.guide().texts);
    let own = texts.find(|texts| texts.table(Language::default()).contains_key(&message.key));
    Ok(own.into_iter().fold(message, Message::within))
}

/// The opponent's answer that a reason speaks of, unless the line that is to show it begins with that already.
pub(crate) fn other_answer<'a>(reason: &'a Message, line: &[String]) -> Option<&'a str> {
    match reason.args.get("turn")? {
        Argument::Text(turn) if line.first() != Some(turn) => Some(turn),
        _ => None,
    }
}
