//! Positions as Fairy-Stockfish and PlayStrategy write them.

use quadrille_core::cursor::{Cursor, plain_text};
use quadrille_core::transcript::ReadError;
use quadrille_core::{Game, Message, Seat, quote};

use super::diagram::{AMAZONS, BLOCKED, Diagram, EMPTY};
use crate::TEXTS;

const MAX_SIDE: usize = 20;

fn skip_label(cursor: &mut Cursor) {
    for label in ["position ", "fen:", "fen "] {
        cursor.eat(label);
        cursor.skip_spaces();
    }
}

pub(super) fn starts(mut cursor: Cursor) -> bool {
    skip_label(&mut cursor);
    let rows = cursor.take_while(|character| character.is_ascii_digit() || "qQpP*/".contains(character));
    rows.contains(['q', 'Q']) && (rows.matches('/').count() > 1 || rows.contains('Q') && rows.contains('q'))
}

/// Takes a FEN with its optional fields, and stops before any moves.
pub(super) fn take(cursor: &mut Cursor) -> Result<Game, ReadError> {
    skip_label(cursor);
    let (start, line) = (*cursor, cursor.line);
    cursor.take_while(|character| character != ' ' && character != '\n');
    for field in 0..5 {
        let mut ahead = *cursor;
        let line_ends = ahead.skip_blanks();
        let word = plain_text(ahead.take_while(|character| character != ' ' && character != '\n'));
        let is_counter = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
        let fits = match field {
            0 => word.chars().count() == 1 && !is_counter,
            1 | 2 => word == "-",
            _ => is_counter,
        };
        if !fits || line_ends > 1 {
            break;
        }
        *cursor = ahead;
    }
    read(cursor.since(start), line)
}

pub(super) fn read(fen: &str, line: usize) -> Result<Game, ReadError> {
    let refuse =
        |why: Message| ReadError::at(line, TEXTS.say("record-bad-fen").with("text", quote(fen)).with("why", why));
    let plain = plain_text(fen);
    let mut fields = plain.split_whitespace();
    let board = board(fields.next().unwrap_or_default());
    let first = match fields.next() {
        None | Some("w" | "W") => Seat::FIRST,
        Some("b" | "B") => Seat::SECOND,
        Some(_) => return Err(refuse(TEXTS.say("record-fen-side"))),
    };
    if fields.any(|field| field != "-" && field.parse::<u32>().is_err()) {
        return Err(refuse(TEXTS.say("record-fen-rest")));
    }
    let rows = board.split('/').take(MAX_SIDE + 1).map(read_row).collect::<Result<_, _>>().map_err(refuse)?;
    Diagram(rows).start(first).map_err(|error| refuse(error.into()))
}

/// The rows of a FEN's first field, without the arrows in hand that some releases list in brackets.
pub(crate) fn board(field: &str) -> &str {
    field.split('[').next().unwrap_or_default()
}

/// A piece's letter in a spec. Some releases write an arrow as a pawn.
pub(crate) fn piece(letter: char) -> Option<char> {
    "Qq".find(letter).map(|seat| AMAZONS[seat]).or("*pP".contains(letter).then_some(BLOCKED))
}

fn read_row(mut text: &str) -> Result<Vec<char>, Message> {
    let mut row = Vec::new();
    while let Some(first) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (cell, count) = match first {
            '1'..='9' => (EMPTY, text[..digits].parse().unwrap_or(usize::MAX)),
            _ => (piece(first).ok_or_else(|| TEXTS.say("record-fen-letter"))?, 1),
        };
        if count > MAX_SIDE - row.len() {
            return Err(TEXTS.say("record-fen-wide"));
        }
        row.extend(std::iter::repeat_n(cell, count));
        text = &text[digits.max(1)..];
    }
    Ok(row)
}
