//! From text to tokens.

use quadrille_games::Game;
use quadrille_games::cursor::{Cursor, plain_text};
use quadrille_games::transcript::{MAX_DEPTH, read_points};

use super::Setting;
use super::figures::{Place, take_figure, take_signed};
use super::token::{Bracket, Kind, Token};
use crate::catalogue;
use crate::read::tags::{starts_quoted_tag, take_tag};
use crate::read::{layout, link};

/// Signs that only decorate: quotation marks, bullets and Markdown's emphasis.
const DECORATION: &str = "\"'‘’`*_~<>.#•·▪◦‣●\\";

/// The most words and signs in one game, outside its comments. It bounds the memory that a game takes.
pub(super) const MAX_TOKENS: usize = 200_000;

/// Why a page ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Text,
    /// A record in some format starts.
    Opening,
    /// It has as many lines as were asked for.
    View,
    Full,
}

pub(super) struct Lexer<'text, 'setting> {
    pub(super) cursor: Cursor<'text>,
    pub(super) tokens: Vec<Token<'text>>,
    /// The first token of the line that is being read.
    pub(super) line_start: usize,
    in_quotes: bool,
    /// The last move number that had a colon and no space after it.
    tight_number: usize,
    setting: Setting<'setting>,
}

impl<'text, 'setting> Lexer<'text, 'setting> {
    pub(super) fn new(cursor: Cursor<'text>, setting: Setting<'setting>) -> Self {
        Lexer { cursor, tokens: Vec::new(), line_start: 0, in_quotes: false, tight_number: 0, setting }
    }

    fn previous(&self) -> Option<&Token<'text>> {
        self.tokens[self.line_start..].last()
    }

    fn push(&mut self, kind: Kind, at: Cursor<'text>, spaced: bool) {
        self.tokens.push(Token { kind, at, length: self.cursor.since(at).len(), spaced, speaker: None });
    }

    /// Reads a line with its end, or up to where the page must end.
    pub(super) fn read_line(&mut self) -> Option<End> {
        (self.line_start, self.in_quotes) = (self.tokens.len(), false);
        let (mut spaced, mut last_link) = (true, None);
        while let Some(next) = self.cursor.peek() {
            let at = self.cursor;
            if self.tokens.len() >= MAX_TOKENS {
                return Some(End::Full);
            } else if next == '\n' {
                self.cursor.take_character();
                break;
            } else if next == ' ' && !at.rest.starts_with('\t') {
                self.cursor.take_character();
                spaced = true;
                continue;
            } else if self.previous().is_some() && opens_within_line(at) {
                return Some(End::Opening);
            }
            match self.take_token(next, spaced) {
                // Mail and Markdown give a link twice. Another link is another game, so it starts a line.
                Some(Kind::Link) if last_link == Some(self.cursor.since(at)) => {}
                Some(Kind::Link) if last_link.replace(self.cursor.since(at)).is_some() => {
                    self.cursor = at;
                    break;
                }
                Some(kind) => self.push(kind, at, spaced),
                None => continue,
            }
            spaced = next == ' ';
        }
        None
    }

    /// Takes at least one character. `None` for mere decoration.
    fn take_token(&mut self, next: char, spaced: bool) -> Option<Kind> {
        let start = self.cursor;
        let previous = self.previous().map(|token| token.kind);
        // Looking for a link only where one can start keeps the cost of a list without spaces down.
        let may_be_link = spaced || next.is_ascii_alphabetic() || matches!(previous, Some(Kind::Open(_)));
        if self.take_verbatim(spaced) {
            return Some(Kind::Code);
        } else if let Some(address) = may_be_link.then(|| link::take_address(&mut self.cursor)).flatten() {
            return Some(if link::is_ours(address) { Kind::Link } else { Kind::Word });
        } else if next.is_ascii_digit() {
            return Some(self.take_number(previous, spaced));
        } else if self.setting.take_code(&mut self.cursor) {
            return Some(Kind::Code);
        } else if self.setting.notations().any(|it| it.has_numerals() && it.take_turn(&mut self.cursor).is_some()) {
            return Some(Kind::Steps);
        } else if self.cursor.eat("½-½") || self.cursor.eat("½:½") {
            return Some(Kind::Result);
        } else if next.is_alphanumeric() {
            return Some(self.take_word());
        } else if let Some(kind) = spaced.then(|| take_signed(&mut self.cursor)).flatten() {
            return Some(kind);
        } else if spaced && self.cursor.take_if(take_smiley) {
            return Some(Kind::Sign);
        }
        let character = self.cursor.take_character()?;
        let rest = self.cursor;
        let is_followed_by_space = matches!(rest.peek(), None | Some(' ' | '\n'));
        Some(match next {
            '{' => {
                take_comment(&mut self.cursor, self.setting.escapes).map_or(Kind::UnclosedComment, |_| Kind::Comment)
            }
            ';' if self.setting.tagged && (spaced || self.setting.ours || !self.parts_turns()) => {
                self.take_rest(Kind::Comment)
            }
            '%' | '#' if previous.is_none() && self.setting.tagged => self.take_rest(Kind::Comment),
            '%' if previous.is_none() => self.take_rest(Kind::Word),
            '#' if spaced && rest.rest.starts_with([' ', '#']) && !heads_turns(rest, previous) => {
                self.take_rest(Kind::Word)
            }
            '/' if spaced && self.cursor.eat("/ ") => self.take_rest(Kind::Word),
            // A spreadsheet's error, whose 0 is no turn.
            '#' if self.cursor.eat("DIV/0!") => Kind::Word,
            '#' if previous.is_none() && rest.peek().is_some_and(|next| next.is_ascii_digit()) => {
                let number = plain_text(self.cursor.take_digits());
                let is_alone = layout::glance(self.cursor).trim().is_empty();
                if is_alone { Kind::Word } else { Kind::Number(number.parse().unwrap_or(0)) }
            }
            '<' if self.cursor.take_if(take_nickname) => {
                self.push(Kind::Word, start, spaced);
                Kind::Colon
            }
            '(' => Kind::Open(Bracket::Round),
            ')' => Kind::Close(Bracket::Round),
            '[' => Kind::Open(Bracket::Square),
            ']' => Kind::Close(Bracket::Square),
            ':' => Kind::Colon,
            '!' | '?' | '$' => {
                self.cursor.take_while(|c| if next == '$' { c.is_ascii_digit() } else { c == '!' || c == '?' });
                if previous == Some(Kind::Word) { Kind::Sign } else { Kind::Mark }
            }
            '*' if spaced && is_followed_by_space && (previous.is_some_and(is_no_margin) || ends_moves(rest)) => {
                Kind::Result
            }
            ',' | ';' | '|' | ' ' if self.in_quotes => Kind::Break(' '),
            ' ' => Kind::Break(character),
            ',' | ';' | '|' | '/' | '-' | '\u{fffd}' => Kind::Break(next),
            _ if DECORATION.contains(next) => {
                self.in_quotes ^= next == '"';
                self.cursor.take_while(|character| character == next && next != '"');
                return None;
            }
            _ => {
                self.cursor.take_while(|character| "+-/=\u{fe0f}".contains(character));
                Kind::Sign
            }
        })
    }

    /// Takes a word that the rules of a game without a notation read as a turn, less any signs after it.
    fn take_verbatim(&mut self, spaced: bool) -> bool {
        // Looking only at a word's start, or just after its bracket or number, keeps reading linear.
        let leads = |token: &Token| token.spaced && matches!(token.kind, Kind::Open(_) | Kind::Dotted(_));
        let Some(game) = self.setting.verbatim().filter(|_| spaced || self.previous().is_some_and(leads)) else {
            return false;
        };
        let mut after = self.cursor;
        let word = after.take_while(|character| !" \n{".contains(character));
        let is_result = read_points(word).is_some() && (after.skip_blanks() > 1 || after.rest.is_empty());
        let turn = turn_in(word, game).filter(|_| !is_result || !self.setting.tagged);
        turn.map(|turn| self.cursor.take(turn.len())).is_some()
    }

    fn take_rest(&mut self, kind: Kind) -> Kind {
        self.cursor.take_line();
        kind
    }

    /// Whether a semicolon stands between two turns.
    fn parts_turns(&self) -> bool {
        let mut ahead = self.cursor;
        ahead.skip_spaces();
        let is_numbered = !ahead.take_digits().is_empty() && ahead.eat(".");
        ahead.skip_spaces();
        let turn_follows =
            is_numbered && ahead.peek().is_some_and(|next| next.is_ascii_digit()) || self.setting.take_code(&mut ahead);
        turn_follows && self.previous().is_some_and(Token::is_candidate)
    }

    fn take_number(&mut self, previous: Option<Kind>, spaced: bool) -> Kind {
        let start = self.cursor;
        let place = Place {
            in_list: !spaced && matches!(previous, Some(Kind::Break('/' | '-' | '\u{fffd}') | Kind::Dotted(_))),
            is_apart: matches!(previous, Some(Kind::Open(_)))
                || spaced && self.previous().is_some_and(Token::is_candidate),
            in_quotes: self.in_quotes,
            is_first: self.tokens.is_empty(),
        };
        if previous.is_none() && self.take_tight_number() {
            return Kind::Number(self.tight_number);
        } else if let Some(kind) = take_figure(&mut self.cursor, &place) {
            return kind;
        }
        let digits = plain_text(self.cursor.take_digits());
        let mut ahead = self.cursor;
        let has_dots = !ahead.take_while(|character| character == '.').is_empty();
        if has_dots || previous != Some(Kind::Word) && ahead.eat(":") {
            self.cursor = ahead;
            return Kind::Dotted(digits.parse().unwrap_or(usize::MAX));
        }
        let dashed = ahead.eat("-");
        if !ahead.peek().is_some_and(char::is_alphabetic) || dashed && self.setting.take_code(&mut ahead) {
            return Kind::Digits;
        }
        self.cursor = start;
        self.take_word()
    }

    /// Takes the `2:` of `2:53`, where such numbers count the lines and so are no times.
    fn take_tight_number(&mut self) -> bool {
        let take = |cursor: &mut Cursor, number: usize| {
            cursor.eat(&format!("{number}:")) && !layout::glance(*cursor).contains(':')
        };
        let mut ahead = self.cursor;
        if !take(&mut ahead, self.tight_number + 1) {
            return false;
        }
        let mut below = ahead;
        below.take_line();
        below.skip_blanks();
        let counts = self.tight_number > 0 || take(&mut below, 2);
        if counts {
            (self.cursor, self.tight_number) = (ahead, self.tight_number + 1);
        }
        counts
    }

    fn take_word(&mut self) -> Kind {
        let start = self.cursor;
        let setting = self.setting;
        if setting.notations().any(|notation| notation.take_leaving_turn(&mut self.cursor)) {
            return Kind::Code;
        } else if layout::take_spec(&mut self.cursor).is_some() {
            return Kind::Word;
        } else if self.cursor.take_if(|it| setting.notations().any(|own| own.take_slip(it)) && it.peek() != Some(':')) {
            return Kind::Slip;
        }
        loop {
            self.cursor.take_while(|character| character.is_alphanumeric() || "_\u{fffd}".contains(character));
            // What goes on as `ala@example.org`, `Ala#1234`, `t=12` or `12-Mar-24` is one word.
            let mut ahead = self.cursor;
            let is_date = start.peek().is_some_and(|first| first.is_ascii_digit());
            let goes_on = match (ahead.take_character(), ahead.peek()) {
                (Some('-' | '.' | '@' | '\'' | '’'), Some(next)) if next.is_alphabetic() => {
                    !self.setting.take_code(&mut { ahead })
                }
                (Some(sign @ ('#' | '-')), Some('0'..='9')) => sign == '#' || is_date,
                (Some('='), Some('0'..='9')) => start.rest.starts_with(char::is_lowercase),
                _ => false,
            };
            if !goes_on {
                break;
            }
            self.cursor = ahead;
        }
        let word = self.cursor.since(start);
        let is_slip = is_mistyped_number(word) || setting.verbatim().is_some() && word.contains(char::is_numeric);
        if is_slip && self.cursor.peek() != Some(':') { Kind::Slip } else { Kind::Word }
    }
}

/// The longest turn that starts a word and has only signs after it, such as a mark and the ends of variations.
fn turn_in<'text>(word: &'text str, game: &Game) -> Option<&'text str> {
    let is_move_number = word.trim_end_matches('.').chars().all(|it| it.is_ascii_digit()) && word.ends_with('.');
    let shorter = |text: &&'text str| text.strip_suffix(|sign: char| !sign.is_alphanumeric());
    let mut starts = std::iter::successors(Some(word).filter(|_| !is_move_number), shorter).take(2 * MAX_DEPTH);
    starts.find(|start| !start.is_empty() && game.is_turn(start))
}

/// Whether a word is a number with a letter typed for the digit that it looks like, as `2l` or `1O`.
fn is_mistyped_number(word: &str) -> bool {
    word.contains(|digit: char| digit.is_ascii_digit())
        && word.chars().all(|it| it.is_ascii_digit() || "oOlIоОзЗ".contains(it))
}

fn is_no_margin(kind: Kind) -> bool {
    !matches!(kind, Kind::Break(_))
}

fn opens_within_line(cursor: Cursor) -> bool {
    match cursor.peek() {
        Some('[') => starts_quoted_tag(cursor),
        Some('(') => catalogue::brackets_game(cursor),
        _ => false,
    }
}

/// Whether nothing but a comment follows on the line, so that a `*` is no bullet.
fn ends_moves(mut cursor: Cursor) -> bool {
    cursor.skip_spaces();
    matches!(cursor.peek(), None | Some('\n' | '{' | ';' | '['))
}

/// Whether a `#` starts a Markdown heading with a label, or a table, and so no comment.
fn heads_turns(rest: Cursor, previous: Option<Kind>) -> bool {
    !previous.is_some_and(is_no_margin) && layout::glance(rest).contains([':', '|'])
}

fn take_smiley(cursor: &mut Cursor) -> bool {
    let has_eyes = cursor.eat(":") || cursor.eat(";");
    let _ = cursor.eat("-");
    let has_mouth = has_eyes && !cursor.take_while(|character| "()DPp".contains(character)).is_empty();
    (has_mouth || !has_eyes && cursor.eat("<3")) && !cursor.peek().is_some_and(char::is_alphanumeric)
}

/// Takes the rest of IRC's `<Ala>`.
fn take_nickname(cursor: &mut Cursor) -> bool {
    let name = cursor.take_while(|character| character.is_alphanumeric() || "_-@+".contains(character));
    name.contains(char::is_alphabetic) && cursor.eat("> ")
}

/// Takes the rest of a comment in braces, and gives its text. One that is never closed ends where the next game's
/// tags start.
pub(super) fn take_comment(cursor: &mut Cursor, escapes: bool) -> Option<String> {
    let mut text = String::new();
    loop {
        let backslashes = cursor.take(cursor.rest.bytes().take_while(|&byte| byte == b'\\').count());
        let escaping = escapes && cursor.rest.starts_with(['}', '[']);
        text.push_str(if escaping { &backslashes[..backslashes.len() / 2] } else { backslashes });
        if cursor.rest.starts_with("\n[") {
            let tag = Cursor::new(&cursor.rest[1..]);
            if starts_quoted_tag(tag) && take_tag(&mut { tag }).is_ok() {
                return None;
            }
        }
        match cursor.take_character()? {
            '}' if !escaping || backslashes.len().is_multiple_of(2) => return Some(text),
            character => text.push(character),
        }
    }
}
