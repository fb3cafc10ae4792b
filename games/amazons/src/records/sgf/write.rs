//! From a record to SGF. Seat 1 is Black, who has the bottom by SGF's default.

use quadrille_core::transcript::{FORMAT_VERSION, Heading, Transcript, Turn, Written};
use quadrille_core::{Message, Reason, Seat};

use super::{INCREMENT, MARKS, RATINGS, TAGS, TIME_CONTROL, is_seconds, respell_date};
use crate::records::diagram::{AMAZONS, BLOCKED, Diagram};
use crate::{Amazons, Square, TEXTS};

pub(crate) fn write(record: &Transcript) -> Result<Written, Message> {
    let start = record.game.rewound(0);
    let position = start.position::<Amazons>().filter(|_| start.seats() == 2).ok_or(TEXTS.say("record-sgf-two"))?;
    let first = start.status().to_move.unwrap_or(Seat::FIRST);
    let mut sgf = Sgf { text: "(;".to_owned(), height: position.height() };
    sgf.setup(position, first);
    sgf.property("QV", [FORMAT_VERSION.to_string()]);
    sgf.property("QG", [start.spec()]);
    sgf.heading(&record.heading);
    sgf.comment(&record.main_line.comment);
    sgf.text.push('\n');
    let half_turn = record.unfinished.as_deref().map(Turn::new);
    sgf.line(&record.main_line.turns, half_turn.as_ref(), first);
    let notes = Vec::from_iter(position.is_paper().then(|| TEXTS.say("record-sgf-paper")));
    Ok(Written { text: sgf.text + ")\n", notes })
}

struct Sgf {
    text: String,
    height: usize,
}

fn point((x, y): (usize, usize)) -> String {
    [x, y].map(|number| char::from(b'a' + number as u8)).iter().collect()
}

fn colour(seat: Seat) -> &'static str {
    if seat == Seat::FIRST { "B" } else { "W" }
}

impl Sgf {
    /// Writes nothing for a property without values.
    fn property(&mut self, mut name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for value in values {
            let escaped = value.as_ref().replace('\\', r"\\").replace(']', r"\]");
            self.text.extend([std::mem::take(&mut name), "[", &escaped, "]"]);
        }
    }

    fn comment(&mut self, text: &str) {
        self.property("C", Some(text).filter(|text| !text.is_empty()));
    }

    fn setup(&mut self, position: &Amazons, first: Seat) {
        let diagram = Diagram::of(position);
        let (width, height) = diagram.size();
        self.text.push_str("FF[4]GM[18]CA[UTF-8]");
        self.property("SZ", [if width == height { width.to_string() } else { format!("{width}:{height}") }]);
        for (name, cell) in [("AB", AMAZONS[0]), ("AW", AMAZONS[1]), ("AA", BLOCKED)] {
            self.property(name, diagram.places(cell).into_iter().map(point));
        }
        self.property("PL", [colour(first)]);
        self.text.push('\n');
    }

    fn heading(&mut self, heading: &Heading) {
        for (property, name) in ["PB", "PW"].into_iter().zip(&heading.names) {
            self.property(property, Some(name).filter(|name| !name.is_empty()));
        }
        if let Some(ending) = heading.ending {
            let how = match ending.reason {
                Some(Reason::Resign) => "R",
                Some(Reason::Time) => "T",
                Some(Reason::Ruling | Reason::Abandoned) => "F",
                _ => "",
            };
            self.property("RE", [ending.winner.map_or("0".to_owned(), |winner| format!("{}+{how}", colour(winner)))]);
            self.property("QR", ending.reason.map(|reason| reason.to_string()));
        }
        let mut others = Vec::new();
        for (name, value) in &heading.tags {
            let mut known = TAGS.into_iter().chain(["BR", "WR"].into_iter().zip(RATINGS));
            match known.find(|(_, tag)| tag == name && value != "null") {
                Some(("DT", _)) => self.property("DT", [respell_date(value, '.', "-")]),
                Some((property, _)) => self.property(property, [value]),
                None if name == TIME_CONTROL && value.splitn(2, '+').all(is_seconds) => {
                    let mut parts = value.split('+');
                    self.property("TM", parts.next());
                    self.property("OT", parts.next().map(|seconds| format!("{seconds}{INCREMENT}")));
                }
                None => others.push(format!("{name}:{value}")),
            }
        }
        self.property("QT", others);
    }

    /// At each fork SGF nests the rest of the line, and the alternatives come after all of it.
    fn line(&mut self, turns: &[Turn], half_turn: Option<&Turn>, mut seat: Seat) {
        let mut forks = Vec::new();
        for turn in turns.iter().chain(half_turn) {
            if !turn.variations.is_empty() {
                self.text.push('(');
                forks.push((&turn.variations, seat));
            }
            self.node(turn, seat);
            seat = seat.opponent();
        }
        for (variations, seat) in forks.into_iter().rev() {
            self.text.push(')');
            for variation in variations {
                self.text.push_str("\n(");
                // A branch must start with a node, not with another fork.
                if !variation.comment.is_empty() || !variation.turns[0].variations.is_empty() {
                    self.text.push(';');
                    self.comment(&variation.comment);
                }
                self.line(&variation.turns, None, seat);
                self.text.push(')');
            }
        }
    }

    fn node(&mut self, turn: &Turn, seat: Seat) {
        if self.text.len() - self.text.rfind('\n').unwrap_or(0) > 70 {
            self.text.push('\n');
        }
        self.text.push(';');
        let squares = turn.text.split(['-', '/']).filter_map(Square::from_name);
        let points: String = squares.map(|square| point((square.column(), self.height - 1 - square.row()))).collect();
        self.property(colour(seat), [points]);
        if let Some((_, property, value)) = MARKS.iter().find(|mark| Some(mark.0) == turn.mark) {
            self.property(property, [value]);
        }
        self.comment(&turn.comment);
    }
}
