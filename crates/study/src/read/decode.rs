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
    /// Whether the input starts within a file, where no byte-order mark stands.
    is_resumed: bool,
    /// Whether the file ends with the input. If not, a character may be cut in two there.
    ends_file: bool,
    had_errors: bool,
    breaks: LineBreaks,
    pub(super) ended: bool,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R, named: Option<&'static Encoding>) -> Decoder<R> {
        Decoder {
            input,
            named,
            decoder: None,
            is_resumed: false,
            ends_file: true,
            had_errors: false,
            breaks: LineBreaks::default(),
            ended: false,
        }
    }

    /// For the rest of a file whose encoding is known.
    pub(super) fn resumed(input: R, encoding: &'static Encoding, is_named: bool) -> Decoder<R> {
        let decoder = Some(encoding.new_decoder_without_bom_handling());
        Decoder { decoder, is_resumed: true, ..Decoder::new(input, is_named.then_some(encoding)) }
    }

    pub(super) fn ending_file(self, ends_file: bool) -> Decoder<R> {
        Decoder { ends_file, ..self }
    }

    pub(super) fn encoding(&self) -> &'static Encoding {
        self.decoder.as_ref().map_or(UTF_8, encoding_rs::Decoder::encoding)
    }

    pub(super) fn is_named(&self) -> bool {
        self.named.is_some()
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
        let (decoded, had_errors) = decode(decoder, &bytes, self.ended && self.ends_file);
        self.had_errors |= had_errors;
        if is_first && is_binary(&decoded) {
            return Err(Message::new("record-not-text"));
        }
        self.breaks.push(&decoded, text);
        Ok(())
    }

    /// How many of the input's bytes gave the first `length` bytes of the text.
    pub(super) fn bytes_for(&self, input: &[u8], length: usize) -> usize {
        let encoding = self.encoding();
        let mut decoder =
            if self.is_resumed { encoding.new_decoder_without_bom_handling() } else { encoding.new_decoder() };
        let (mut breaks, mut text, mut at, mut used) = (LineBreaks::default(), String::new(), 0, 0);
        while at < input.len() {
            // No byte gives more than three of text, so the end is neared in strides and crossed by a single byte.
            let missing = length - text.len();
            let end = input.len().min(at + (missing / 4).saturating_sub(4).max(1));
            let (decoded, _) = decode(&mut decoder, &input[at..end], false);
            breaks.push(&decoded, &mut text);
            if text.len() > length {
                // Only the next byte shows that a character is broken.
                return if missing > 0 { at } else { used };
            }
            at = end;
            used = if decoded.is_empty() { used } else { at };
        }
        used
    }

    /// Why some of a game's letters are not those that were written, if so.
    pub(super) fn damage(&self, game: &str) -> Option<Message> {
        let encoding = self.encoding();
        if self.had_errors && game.contains('\u{fffd}') {
            return Some(Message::new("record-bad-bytes").with("encoding", encoding.name()));
        }
        // Files that were joined may each name their own.
        let declared = (!self.is_named() && !game.is_ascii()).then(|| declared_in(game.as_bytes()))??;
        let note = || Message::new("record-other-encoding").with("declared", declared.name());
        (declared != encoding).then(|| note().with("encoding", encoding.name()))
    }
}

/// Turns every kind of line break into `\n`.
#[derive(Default)]
struct LineBreaks {
    after_carriage_return: bool,
}

impl LineBreaks {
    fn push(&mut self, decoded: &str, text: &mut String) {
        for character in decoded.chars() {
            match character {
                '\n' if self.after_carriage_return => {}
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
                other => text.push(other),
            }
            self.after_carriage_return = character == '\r';
        }
    }
}

/// The text, and whether some bytes did not fit.
fn decode(decoder: &mut encoding_rs::Decoder, bytes: &[u8], is_last: bool) -> (String, bool) {
    let mut decoded = String::with_capacity(bytes.len() * 3 + 16);
    let (_, _, had_errors) = decoder.decode_to_string(bytes, &mut decoded, is_last);
    (decoded, had_errors)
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
