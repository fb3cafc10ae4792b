//! From bytes in any encoding to text with plain line breaks, a block at a time.

use std::io::Read;

use crate::Message;
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1251};

const BLOCK: u64 = 64 * 1024;

pub(super) struct Decoder<R> {
    input: R,
    /// Read, but held back because the rest of its line is still to come.
    bytes: Vec<u8>,
    /// Set where the user or the file's first bytes name the encoding.
    known: Option<encoding_rs::Decoder>,
    started: bool,
    after_carriage_return: bool,
    /// Letters outside ASCII so far: in words with ASCII letters, and in words of their own.
    latin: usize,
    cyrillic: usize,
    declared: Option<&'static Encoding>,
    /// What the user should hear about the decoding.
    pub(super) note: Option<Message>,
    pub(super) ended: bool,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R, encoding: Option<&'static Encoding>) -> Decoder<R> {
        Decoder {
            input,
            bytes: Vec::new(),
            known: encoding.map(Encoding::new_decoder),
            started: false,
            after_carriage_return: false,
            latin: 0,
            cyrillic: 0,
            declared: None,
            note: None,
            ended: false,
        }
    }

    /// Appends the next block's text.
    pub(super) fn read_into(&mut self, text: &mut String) -> Result<(), Message> {
        let read = self.input.by_ref().take(BLOCK).read_to_end(&mut self.bytes);
        let read = read.map_err(|error| Message::new("record-unreadable").with("why", error.to_string()))?;
        self.ended = (read as u64) < BLOCK;
        if !std::mem::replace(&mut self.started, true) && self.known.is_none() {
            self.known = wide_encoding(&self.bytes)?.map(Encoding::new_decoder);
        }
        let decoded = match &mut self.known {
            Some(decoder) => {
                let mut decoded = String::with_capacity(self.bytes.len() * 3 + 16);
                if decoder.decode_to_string(&self.bytes, &mut decoded, self.ended).2 {
                    let name = decoder.encoding().name();
                    self.note = Some(Message::new("record-bad-bytes").with("encoding", name));
                }
                self.bytes.clear();
                decoded
            }
            None => {
                let whole = if self.ended { self.bytes.len() } else { safe_end(&self.bytes) };
                let rest = self.bytes.split_off(whole);
                let block = std::mem::replace(&mut self.bytes, rest);
                String::from_utf8(block).unwrap_or_else(|error| self.decode_legacy(error.as_bytes()))
            }
        };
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

    /// Lines that are good UTF-8 stay so, since people join files from different programs.
    fn decode_legacy(&mut self, block: &[u8]) -> String {
        self.declared = declared_encoding(block).or(self.declared);
        let lines = || block.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
        if let Some(encoding) = self.declared {
            return encoding.decode_without_bom_handling(block).0.into_owned();
        }
        lines().filter(|line| str::from_utf8(line).is_err()).for_each(|line| self.weigh_letters(line));
        let encoding = if self.cyrillic > self.latin { WINDOWS_1251 } else { WINDOWS_1250 };
        if self.cyrillic + self.latin > 0 {
            self.note = Some(Message::new("record-encoding").with("encoding", encoding.name()));
        }
        lines().map(|line| str::from_utf8(line).map_or_else(|_| encoding.decode(line).0, Into::into)).collect()
    }

    /// Polish and Hungarian letters stand among ASCII ones; Cyrillic words have none. General detectors
    /// need far more text than the name or two that a record holds.
    fn weigh_letters(&mut self, line: &[u8]) {
        const LOW_LETTERS: &[u8] = b"\x8a\x8c\x8e\x8f\x9a\x9c\x9e\x9f\xa3\xa5\xa8\xaa\xaf\xb2\xb3\xb4\xb8\xb9\xba\xbf";
        let is_foreign = |byte: &u8| *byte >= 0xc0 || LOW_LETTERS.contains(byte);
        for word in line.split(|byte| !is_foreign(byte) && !byte.is_ascii_alphabetic()) {
            match word.iter().filter(|byte| is_foreign(byte)).count() {
                _ if word.starts_with(b"\xd7") && word.len() <= 2 => {} // The × of d1-d7×g7.
                foreign if foreign == word.len() => self.cyrillic += foreign,
                foreign => self.latin += foreign,
            }
        }
    }
}

/// The encoding that a byte-order mark or a pattern of zero bytes shows.
fn wide_encoding(bytes: &[u8]) -> Result<Option<&'static Encoding>, Message> {
    let start = &bytes[..bytes.len().min(512)];
    let zeros = |parity| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    if start.starts_with(b"\xff\xfe\0\0") || start.starts_with(b"\0\0\xfe\xff") {
        return Err(Message::new("record-utf-32"));
    }
    match (Encoding::for_bom(start), zeros(0), zeros(1)) {
        (Some((encoding, _)), ..) => Ok(Some(encoding).filter(|&encoding| encoding != UTF_8)),
        (_, 0, 0) => Ok(None),
        (_, 0, odd) if odd * 8 > start.len() => Ok(Some(UTF_16LE)),
        (_, even, 0) if even * 8 > start.len() => Ok(Some(UTF_16BE)),
        _ if str::from_utf8(start).is_ok() && (zeros(0) + zeros(1)) * 8 < start.len() => Ok(None),
        _ => Err(Message::new("record-not-text")),
    }
}

fn declared_encoding(block: &[u8]) -> Option<&'static Encoding> {
    let after = |start: &[u8]| {
        let at = block.windows(start.len()).position(|window| window.eq_ignore_ascii_case(start))?;
        Some(&block[at + start.len()..])
    };
    let named = || Encoding::for_label_no_replacement(after(b"CA[")?.split(|&byte| byte == b']').next()?);
    let contest = after(b"#[AM]").map(|_| GBK);
    contest.or_else(named).filter(|encoding| *encoding != UTF_8 && encoding.is_ascii_compatible())
}

/// Where a block can be cut without splitting a character, in any of the encodings.
fn safe_end(bytes: &[u8]) -> usize {
    let after_last = |wanted: fn(&u8) -> bool| bytes.iter().rposition(wanted).map(|at| at + 1);
    let last_character = || bytes.iter().rposition(|byte| byte & 0xc0 != 0x80).filter(|&at| at > 0);
    after_last(|&byte| byte == b'\n')
        .or_else(|| after_last(|&byte| byte < b'0'))
        .or_else(last_character)
        .unwrap_or(bytes.len())
}
