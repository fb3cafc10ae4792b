//! From bytes to text with plain line breaks, a block at a time.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use quadrille_games::Message;

use crate::catalogue;

const BLOCK: u64 = 64 * 1024;

pub(super) struct Decoder<R> {
    input: R,
    /// By a byte-order mark or by the user.
    named: Option<&'static Encoding>,
    /// Made from the first block.
    decoder: Option<encoding_rs::Decoder>,
    had_errors: bool,
    after_carriage_return: bool,
    pub(super) ended: bool,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R, named: Option<&'static Encoding>) -> Decoder<R> {
        Decoder { input, named, decoder: None, had_errors: false, after_carriage_return: false, ended: false }
    }

    /// Appends the next block's text.
    pub(super) fn read_into(&mut self, text: &mut String) -> Result<(), Message> {
        let mut bytes = Vec::new();
        let read = self.input.by_ref().take(BLOCK).read_to_end(&mut bytes);
        let read = read.map_err(|error| Message::new("record-unreadable").with("why", error.to_string()))?;
        self.ended = (read as u64) < BLOCK;
        let is_first = self.decoder.is_none();
        let decoder = self.decoder.get_or_insert_with(|| {
            self.named = Encoding::for_bom(&bytes).map(|(marked, _)| marked).or(self.named);
            self.named.or_else(|| declared_in(&bytes)).unwrap_or(UTF_8).new_decoder()
        });
        let mut decoded = String::with_capacity(bytes.len() * 3 + 16);
        self.had_errors |= decoder.decode_to_string(&bytes, &mut decoded, self.ended).2;
        if is_first && is_binary(&decoded) {
            return Err(Message::new("record-not-text"));
        }
        for character in decoded.chars() {
            match character {
                '\n' if self.after_carriage_return => {}
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
                other => text.push(other),
            }
            self.after_carriage_return = character == '\r';
        }
        Ok(())
    }

    /// Why some of a game's letters are not those that were written, if so.
    pub(super) fn damage(&self, game: &str) -> Option<Message> {
        let encoding = self.decoder.as_ref()?.encoding();
        if self.had_errors && game.contains('\u{fffd}') {
            return Some(Message::new("record-bad-bytes").with("encoding", encoding.name()));
        }
        // Files that were joined may each name their own.
        let declared = declared_in(game.as_bytes()).filter(|_| self.named.is_none() && !game.is_ascii())?;
        let note = || Message::new("record-other-encoding").with("declared", declared.name());
        (declared != encoding).then(|| note().with("encoding", encoding.name()))
    }
}

fn declared_in(bytes: &[u8]) -> Option<&'static Encoding> {
    let name = catalogue::notations().find_map(|notation| notation.declared_encoding(bytes))?;
    Encoding::for_label_no_replacement(name).filter(|encoding| encoding.is_ascii_compatible())
}

fn is_binary(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(512)];
    let zeros = start.matches('\0').count();
    zeros * 8 > start.len() || zeros > 0 && start.contains('\u{fffd}')
}
