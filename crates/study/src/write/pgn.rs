//! Our PGN.

use quadrille_games::transcript::{FORMAT_VERSION, Variation};

use crate::record::{LEADING_TAGS, Record, name_tags};

const LINE_WIDTH: usize = 79;

impl Record {
    /// The record as PGN. It ends with a blank line, so that a file of many games is their texts in a row.
    pub fn to_pgn(&self) -> String {
        let mut text = String::new();
        let mut tag = |name: &str, value: &str| {
            let value = value.replace('\\', r"\\").replace('"', "\\\"");
            text.extend(["[", name, " \"", &value, "\"]\n"]);
        };
        // PGN's seven-tag roster comes first, and has only two players.
        for (name, unknown) in LEADING_TAGS {
            tag(name, self.tag(name).unwrap_or(unknown));
        }
        let names = || self.names().iter().map(|name| if name.is_empty() { "?" } else { name });
        name_tags(2).iter().zip(names()).for_each(|(seat, name)| tag(seat, name));
        tag("Result", &self.result_token());
        if self.names().len() > 2 {
            name_tags(self.names().len()).iter().zip(names()).for_each(|(seat, name)| tag(seat, name));
        }
        tag("Game", &self.game().spec());
        tag("FormatVersion", &FORMAT_VERSION.to_string());
        self.ending().and_then(|ending| ending.reason).inspect(|reason| tag("Reason", &reason.to_string()));
        self.unfinished().inspect(|steps| tag("Unfinished", steps));
        for (name, value) in &self.0.heading.tags {
            if !LEADING_TAGS.iter().any(|(leading, _)| leading.eq_ignore_ascii_case(name)) {
                tag(name, value);
            }
        }
        text.push('\n');

        let mut moves = MoveText { line_start: text.len(), text, seats: self.names().len(), opened: false };
        moves.variation(self.main_line(), 0);
        moves.word(&self.result_token());
        moves.text + "\n\n"
    }
}

struct MoveText {
    text: String,
    line_start: usize,
    seats: usize,
    /// Whether the next word is the first of a variation.
    opened: bool,
}

impl MoveText {
    fn variation(&mut self, line: &Variation, first_ply: usize) {
        self.comment(&line.comment);
        let mut interrupted = true;
        for (turn, ply) in line.turns.iter().zip(first_ply..) {
            let number = match ply % self.seats {
                0 => format!("{}. ", ply / self.seats + 1),
                _ if interrupted => format!("{}... ", ply / self.seats + 1),
                _ => String::new(),
            };
            self.word(&format!("{number}{}{}", turn.text, turn.mark.unwrap_or_default()));
            self.comment(&turn.comment);
            for variation in &turn.variations {
                self.opened = true;
                self.variation(variation, ply);
                self.text.push(')');
            }
            interrupted = !turn.comment.is_empty() || !turn.variations.is_empty();
        }
    }

    /// PGN has no escapes in comments, so ours change as little as they can: a backslash goes before
    /// `}`, and before a `[` that starts a line; backslashes directly before either bracket are doubled.
    fn comment(&mut self, comment: &str) {
        if comment.is_empty() {
            return;
        }
        let mut written = String::from('{');
        let (mut backslashes, mut starts_line) = (0, false);
        for character in comment.chars() {
            if matches!(character, '}' | '[') {
                let escaped = character == '}' || starts_line;
                written.push_str(&"\\".repeat(backslashes + usize::from(escaped)));
            }
            written.push(character);
            backslashes = if character == '\\' { backslashes + 1 } else { 0 };
            starts_line = character == '\n' || (starts_line && character.is_whitespace());
        }
        self.word(&format!("{written}{}}}", "\\".repeat(backslashes)));
    }

    fn word(&mut self, word: &str) {
        let word = if std::mem::take(&mut self.opened) { &format!("({word}") } else { word };
        let column = self.text.len() - self.line_start;
        if column > 0 {
            if column + 1 + word.len() > LINE_WIDTH {
                self.text.push('\n');
                self.line_start = self.text.len();
            } else {
                self.text.push(' ');
            }
        }
        self.text.push_str(word);
    }
}
