//! The pieces of a move list.

use std::ops::Range;

use quadrille_games::cursor::{Cursor, plain_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A turn that can be nothing else.
    Code,
    /// The steps of a numeral by their names or signs, which may be mere words.
    Steps,
    /// A turn that is a numeral, or any other number.
    Digits,
    /// Nearly a turn, such as `2l` for `21`.
    Slip,
    /// A number with `.`, `...`, `)` or `:`, which may be a move number or end a sentence.
    Dotted(usize),
    /// What the passes make of the five above.
    Turn(Certainty),
    Number(usize),
    Result,
    Link,
    Word,
    /// A remark that is no prose: a date, a score, anything in an aside.
    Figure,
    /// A time of day, or one on a clock.
    Time,
    /// A remark that cannot be a turn: `12s`, `+=`, a smiley.
    Sign,
    Mark,
    Comment,
    UnclosedComment,
    Open(Bracket),
    Close(Bracket),
    Colon,
    /// A separator, or a space where it is in a quoted cell or has no other meaning.
    Break(char),
    /// A chat's heading, or the label of a message.
    Frame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Round,
    Square,
}

/// How sure it is that something is a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// A remark, unless a turn is missing here.
    Unlikely,
    /// A turn if the rules allow it, else a remark.
    Possible,
    /// A turn, unless there is no room for one here.
    Likely,
    Sure,
}

/// How a list writes its turns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Codes,
    Steps,
    Digits,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'text> {
    pub(super) kind: Kind,
    pub(super) at: Cursor<'text>,
    pub(super) length: usize,
    /// Whether white space stands before it.
    pub(super) spaced: bool,
    /// Whose message it is in.
    pub(super) speaker: Option<&'text str>,
}

impl<'text> Token<'text> {
    pub(super) fn text(&self) -> &'text str {
        &self.at.rest[..self.length]
    }

    /// The text from this token to the end of a later one.
    pub(super) fn through(&self, last: &Token) -> &'text str {
        &self.at.rest[..self.at.rest.len() - last.at.rest.len() + last.length]
    }

    pub(super) fn value(&self) -> Option<usize> {
        plain_text(self.text()).parse().ok()
    }

    /// Whether it is more than a separator or a frame.
    pub(super) fn counts(&self) -> bool {
        !matches!(self.kind, Kind::Break(_) | Kind::Colon | Kind::Frame)
    }

    /// Whether it is, or may turn out to be, a turn.
    pub(super) fn is_candidate(&self) -> bool {
        matches!(self.kind, Kind::Code | Kind::Steps | Kind::Digits | Kind::Slip | Kind::Turn(_))
    }

    pub(super) fn is_turn(&self, at_least: Certainty) -> bool {
        matches!(self.kind, Kind::Turn(certainty) if certainty >= at_least)
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    /// Whether it is something said about the turns that does not interrupt them.
    pub(super) fn is_aside(&self) -> bool {
        matches!(self.kind, Kind::Figure | Kind::Time | Kind::Sign | Kind::Mark | Kind::Comment)
    }
}

pub(super) struct Line<'text> {
    pub(super) start: Cursor<'text>,
    pub(super) tokens: Range<usize>,
    pub(super) after_blank: bool,
    /// The tokens before a colon that opens the line, as in `[18:00] Ala:` or `Game 2:`.
    pub(super) label: Range<usize>,
}

/// The lines in view, without the empty ones.
pub(super) struct Page<'text> {
    pub(super) tokens: Vec<Token<'text>>,
    pub(super) lines: Vec<Line<'text>>,
    /// What follows them.
    pub(super) rest: Cursor<'text>,
    pub(super) style: Style,
    pub(super) seats: usize,
    pub(super) tagged: bool,
    /// Whether some rows start with a number that has no dot.
    pub(super) has_bare_numbers: bool,
}

impl<'text> Page<'text> {
    pub(super) fn of(&self, line: &Line) -> &[Token<'text>] {
        &self.tokens[line.tokens.clone()]
    }

    pub(super) fn for_each_line(&mut self, mut visit: impl FnMut(&mut [Token<'text>])) {
        self.lines.iter().for_each(|line| visit(&mut self.tokens[line.tokens.clone()]));
    }
}

/// The first token that [counts](Token::counts).
pub(super) fn first<'a, 'text>(tokens: &'a [Token<'text>]) -> Option<&'a Token<'text>> {
    tokens.iter().find(|token| token.counts())
}

pub(super) fn has(tokens: &[Token], kind: Kind) -> bool {
    tokens.iter().any(|token| token.kind == kind)
}
