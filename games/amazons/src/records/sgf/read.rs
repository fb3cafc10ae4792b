//! From an SGF tree to a record.

use std::collections::BTreeSet;

use quadrille_core::cursor::{Cursor, plain_text};
use quadrille_core::transcript::{Builder, Ending, Heading, ReadError, Transcript, read_points, read_reason};
use quadrille_core::{Message, Reason, Seat, quote};

use super::setup::{self, CROSS_START, SETUP};
use super::tree::{Node, Property, take_tree};
use super::{INCREMENT, MARKS, RATINGS, TAGS, TIME_CONTROL, is_seconds, respell_date};
use crate::records::{illegal, start};
use crate::{Amazons, TEXTS};

/// Properties that the set-up and the heading take care of, or that describe only the file.
const UNDERSTOOD: [&str; 18] =
    ["GM", "FF", "CA", "AP", "ST", "SZ", "PL", "IP", "PB", "PW", "BR", "WR", "RE", "TM", "QV", "QG", "QR", "QT"];

pub(crate) fn read(cursor: &mut Cursor) -> Result<Transcript, ReadError> {
    let line = cursor.line;
    let nodes = take_tree(cursor)?;
    let main_line = || std::iter::successors(nodes.first(), |node| node.children.first().map(|&child| &nodes[child]));
    let opening: Vec<_> = main_line().take_while(|node| move_of(node).is_none()).collect();
    let first_move = main_line().find_map(move_of);
    // A root may hold both the set-up and the first move.
    let opening = if opening.is_empty() { main_line().take(1).collect() } else { opening };
    let (game, black) = setup::read(&opening, first_move, line)?;
    let has = |name| opening.iter().any(|node| node.get(name).is_some());
    let may_be_cross = !has("GM") && !has("AB") && !has("IP") && game.spec() == "amazons";
    let read_from = |game| {
        let (builder, left_out) = (Builder::new(game), BTreeSet::new());
        let (nodes, opening) = (&nodes[..], &opening[..]);
        Walk { nodes, opening, builder, black, visited: 0, resigned: None, left_out, has_late_variations: false }
            .read(line)
    };
    read_from(game).or_else(|error| {
        // Little Golem's other start shows only in the moves.
        if !may_be_cross {
            return Err(error);
        }
        let furthest = |other: ReadError| if other.turn > error.turn { other } else { error };
        let mut crossed = read_from(start(CROSS_START).expect("that is a board")).map_err(furthest)?;
        crossed.heading.notes.push(TEXTS.say("record-cross"));
        Ok(crossed)
    })
}

fn move_of(node: &Node) -> Option<&Property> {
    node.get("B").or(node.get("W"))
}

fn increment(overtime: &str) -> Option<&str> {
    overtime.trim().strip_suffix(INCREMENT).filter(|seconds| is_seconds(seconds))
}

struct Walk<'tree> {
    nodes: &'tree [Node],
    opening: &'tree [&'tree Node],
    builder: Builder,
    black: Seat,
    /// How many nodes have been visited. The opening's come first.
    visited: usize,
    resigned: Option<Seat>,
    left_out: BTreeSet<&'tree str>,
    has_late_variations: bool,
}

impl<'tree> Walk<'tree> {
    fn read(mut self, line: usize) -> Result<Transcript, ReadError> {
        if !self.nodes.is_empty() {
            self.follow(0, line)?;
        }
        let heading = self.heading();
        self.builder.finish(heading, line)
    }

    /// Plays a node and its first children. Their siblings are alternatives to the next turn played.
    fn follow(&mut self, first: usize, line: usize) -> Result<(), ReadError> {
        let mut alternatives: Vec<usize> = Vec::new();
        let mut next = Some(first);
        while let Some(node) = next.map(|index| &self.nodes[index]) {
            if self.visit(node)? {
                let line = move_of(node).map_or(line, |turn| turn.line);
                for alternative in alternatives.drain(..) {
                    self.builder.open(line)?;
                    self.follow(alternative, line)?;
                    self.builder.close(line)?;
                }
            }
            alternatives.extend(node.children.iter().skip(1));
            next = node.children.first().copied();
        }
        self.has_late_variations |= !alternatives.is_empty();
        Ok(())
    }

    /// Says whether the node added a whole turn.
    fn visit(&mut self, node: &'tree Node) -> Result<bool, ReadError> {
        let plies = self.builder.plies();
        let opens = self.visited < self.opening.len();
        self.visited += 1;
        for turn in node.properties.iter().filter(|property| ["B", "W"].contains(&&*property.name)) {
            turn.values.iter().try_for_each(|value| self.play(turn, value))?;
        }
        for property in &node.properties {
            let (name, value) = (property.name.as_str(), &property.values[0]);
            let mark = MARKS.iter().find(|mark| mark.1 == name && (mark.2 == value.trim() || mark.2.is_empty()));
            match name {
                "B" | "W" => {}
                "C" | "GC" | "N" => property.values.iter().for_each(|text| self.builder.comment(text)),
                _ if SETUP.contains(&name) && !opens => {
                    let reason = TEXTS.say("record-late-set-up").with("name", name);
                    return Err(self.builder.fault(property.line, reason));
                }
                _ if mark.is_some() => mark.iter().for_each(|mark| self.builder.mark(mark.0)),
                _ if opens && (SETUP.contains(&name) || UNDERSTOOD.contains(&name)) => {}
                _ if opens && TAGS.iter().any(|tag| tag.0 == name) => {}
                "OT" if opens && increment(value).is_some() => {}
                _ => _ = self.left_out.insert(name),
            }
        }
        Ok(self.builder.plies() > plies)
    }

    fn play(&mut self, property: &Property, value: &str) -> Result<(), ReadError> {
        let (colour, line) = (&property.name, property.line);
        let seat = if colour == "B" { self.black } else { self.black.opponent() };
        let refuse = |why: Message| self.builder.fault(line, illegal(value, why));
        if self.resigned.is_some() && self.builder.depth() == 0 {
            return Err(refuse(TEXTS.say("record-resigned")));
        } else if value.trim().eq_ignore_ascii_case("resign") {
            match self.builder.depth() {
                0 => self.resigned = Some(seat),
                _ => self.builder.comment("resigns"),
            }
            return Ok(());
        }
        let height = self.builder.game().position().map_or(0, Amazons::height);
        let turn = setup::read_turn(value, height).ok_or_else(|| refuse(TEXTS.say("record-no-points")))?;
        let was_to_move = self.builder.game().status().to_move;
        let wrong_colour =
            (was_to_move != Some(seat)).then(|| refuse(TEXTS.say("record-wrong-colour").with("name", colour.as_str())));
        self.builder.play_or_begin(&turn, value, line)?;
        wrong_colour.map_or(Ok(()), Err)
    }

    fn heading(&self) -> Heading {
        let value = |name: &str| self.opening.iter().find_map(|node| node.get(name)).map(|it| it.values[0].trim());
        let by_seat = |black, white| if self.black == Seat::FIRST { [black, white] } else { [white, black] };
        let names = by_seat("PB", "PW").map(|name| value(name).unwrap_or_default().to_owned());
        let mut heading = Heading { names: names.into(), ..Heading::default() };
        for (property, tag) in TAGS.into_iter().chain(by_seat("BR", "WR").into_iter().zip(RATINGS)) {
            let respell = |text| if tag == "Date" { respell_date(text, '-', ".") } else { text.to_owned() };
            heading.tags.extend(value(property).filter(|&text| text != "null").map(|text| (tag.into(), respell(text))));
        }
        if let Some(time) = value("TM").filter(|&text| text != "null") {
            let parts: Vec<_> = [time].into_iter().chain(value("OT").and_then(increment)).collect();
            heading.tags.push((TIME_CONTROL.to_owned(), parts.join("+")));
        }
        for tag in self.opening.iter().filter_map(|node| node.get("QT")).flat_map(|tags| &tags.values) {
            let (name, text) = tag.split_once(':').unwrap_or((tag, ""));
            heading.tags.push((name.to_owned(), text.to_owned()));
        }
        let resignation =
            self.resigned.map(|seat| Ending { winner: Some(seat.opponent()), reason: Some(Reason::Resign) });
        let result = value("RE").filter(|result| !["", "?", "*"].contains(result));
        heading.ending = result.and_then(|result| self.read_result(result)).or(resignation);
        if let Some(ending) = &mut heading.ending {
            ending.reason = value("QR").and_then(read_reason).or(ending.reason);
        } else if let Some(result) = result {
            heading.notes.push(TEXTS.say("record-no-winner").with("text", quote(result)));
        }
        if !self.left_out.is_empty() {
            let names: Vec<_> = self.left_out.iter().take(20).copied().collect();
            heading.notes.push(TEXTS.say("record-sgf-left-out").with("names", names.join(", ")));
        }
        heading.notes.extend(self.has_late_variations.then(|| TEXTS.say("record-late-variations")));
        heading
    }

    /// `B+R` and its like, or PlayStrategy's `1-0`, which counts seats.
    fn read_result(&self, result: &str) -> Option<Ending> {
        let result = plain_text(result).to_uppercase();
        if let Some((2, winner)) = read_points(&result) {
            return Some(Ending { winner, reason: None });
        }
        let (colour, how) = result.split_once('+').unwrap_or((&result, ""));
        let winner = match colour.trim() {
            "B" | "BLACK" => Some(self.black),
            "W" | "WHITE" => Some(self.black.opponent()),
            "0" | "DRAW" => None,
            _ => return None,
        };
        let reason = match how.trim().chars().next() {
            Some('R') => Some(Reason::Resign),
            Some('T') => Some(Reason::Time),
            Some('F') => Some(Reason::Ruling),
            Some('0'..='9') => Some(Reason::Count),
            _ => None,
        };
        Some(Ending { winner, reason })
    }
}
