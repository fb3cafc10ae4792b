//! A game's messages in JSON.

use quadrille_games::{KINDS, Language, Message};
use serde::{Deserialize, Deserializer};

/// Reads one, and gives it the texts that have its key: JSON does not say whose it is.
pub(crate) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Message, D::Error> {
    let message = Message::deserialize(deserializer)?;
    let mut texts = KINDS.iter().map(|kind| kind.guide().texts);
    let own = texts.find(|texts| texts.table(Language::default()).contains_key(&message.key));
    Ok(own.into_iter().fold(message, Message::within))
}
