//! SGF: the standard's `GM[18]`, and the dialects of PlayStrategy and Little Golem.
//!
//! Our own properties are `QV` (format version), `QG` (game spec), `QR` (why the game ended) and
//! `QT` (tags that SGF has no property for).

mod read;
mod setup;
mod tree;
mod write;

pub(super) use read::read;
pub(super) use tree::{encoding, starts_game, starts_tree};
pub(super) use write::write;

/// Properties and the tags that mean the same.
const TAGS: [(&str, &str); 7] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RO", "Round"),
    ("GN", "Title"),
    ("SO", "Source"),
    ("AN", "Annotator"),
];

/// The tag whose `300+3` is `TM[300]`, which must be a number of seconds, and `OT[3 fischer]`.
const TIME_CONTROL: &str = "TimeControl";
const INCREMENT: &str = " fischer";

fn is_seconds(text: &str) -> bool {
    text.splitn(2, '.').all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The tags of each seat's rating.
const RATINGS: [&str; 2] = ["WhiteElo", "BlackElo"];

/// Marks, with their property and its value.
const MARKS: [(&str, &str, &str); 6] =
    [("!", "TE", "1"), ("!!", "TE", "2"), ("?", "BM", "1"), ("??", "BM", "2"), ("!?", "IT", ""), ("?!", "DO", "")];

/// Respells a date such as `2014.09.23`. Anything else stays as it is.
fn respell_date(date: &str, from: char, to: &str) -> String {
    let lengths = date.split(from).map(|part| part.parse::<u16>().map_or(0, |_| part.len()));
    if lengths.eq([4, 2, 2]) { date.replace(from, to) } else { date.to_owned() }
}
