//! What a title says about the game below it.

use quadrille_games::cursor::Cursor;
use quadrille_games::transcript::ReadError;
use quadrille_games::{Game, Message, quote};

use super::figures::take_size;
use crate::catalogue::{is_set_up, start};
use crate::read::layout;

/// The game of a list that has no tag for it: a spec in the title, or else the user's game or the standard one,
/// at the title's size.
pub(super) fn game(title: &str, given: Option<&Game>, standard: &str, line: usize) -> Result<Game, ReadError> {
    let mut cursor = Cursor { rest: title, line };
    let mut sizes: Vec<String> = Vec::new();
    while let Some(next) = cursor.peek() {
        if let Some(spec) = layout::take_spec(&mut cursor) {
            return start(&spec, line);
        } else if let Some(size) = take_size(&mut cursor) {
            sizes.push(size);
        } else if next.is_alphanumeric() {
            cursor.take_while(char::is_alphanumeric);
        } else {
            cursor.take_character();
        }
    }
    let spec = given.map_or_else(|| standard.to_owned(), Game::spec);
    let Some(size) = sizes.first().filter(|_| !spec.contains("size=") && !given.is_some_and(is_set_up)) else {
        return given.cloned().map_or_else(|| start(standard, line), Ok);
    };
    let sized = match sizes.iter().find(|&other| other != size) {
        Some(other) => Err(Message::new("record-two-sizes").with("size", size.as_str()).with("other", other.as_str())),
        None => start(&format!("{spec}{}size={size}", if spec.contains(':') { ',' } else { ':' }), line)
            .map_err(|error| Message::new("record-title-size").with("text", quote(title)).with("why", error.reason)),
    };
    sized.or_else(|reason| given.cloned().ok_or(ReadError::at(line, reason)))
}
