//! A place in a text, and the plain characters behind what word processors type.

/// The unread rest of a text.
#[derive(Clone, Copy, Default)]
pub struct Cursor<'text> {
    /// The text from here on.
    pub rest: &'text str,
    /// The number of the line that `rest` starts on.
    pub line: usize,
}

impl<'text> Cursor<'text> {
    /// The start of a text whose lines do not matter.
    pub fn new(rest: &'text str) -> Self {
        Cursor { rest, line: 0 }
    }

    /// Keeps what `take` takes only if it finds what it looks for.
    pub fn take_if(&mut self, take: impl FnOnce(&mut Self) -> bool) -> bool {
        let mut ahead = *self;
        let found = take(&mut ahead);
        if found {
            *self = ahead;
        }
        found
    }

    /// The next character, made [`plain`].
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(plain)
    }

    /// Takes so many bytes.
    pub fn take(&mut self, bytes: usize) -> &'text str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    /// Takes characters while their [`plain`] forms are wanted.
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'text str {
        self.take(self.rest.find(|character| !wanted(plain(character))).unwrap_or(self.rest.len()))
    }

    /// Takes any digits.
    pub fn take_digits(&mut self) -> &'text str {
        self.take_while(|character| character.is_ascii_digit())
    }

    /// Takes the next character as it was written.
    pub fn take_character(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|character| _ = self.take(character.len_utf8()))
    }

    /// Takes these ASCII characters, in either case, if they come next.
    pub fn eat(&mut self, expected: &str) -> bool {
        let is = |next: char, wanted| plain(next).eq_ignore_ascii_case(&wanted);
        self.take_if(|ahead| expected.chars().all(|wanted| ahead.take_character().is_some_and(|next| is(next, wanted))))
    }

    /// Takes the rest of the line, without its end.
    pub fn take_line(&mut self) -> &'text str {
        self.take(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    /// Skips spaces within the line.
    pub fn skip_spaces(&mut self) -> bool {
        !self.take_while(|character| character == ' ').is_empty()
    }

    /// Skips all white space, and says how many lines it ended.
    pub fn skip_blanks(&mut self) -> usize {
        let before = self.line;
        self.take_while(|character| character == ' ' || character == '\n');
        self.line - before
    }

    /// What was taken since an earlier place.
    pub fn since(&self, earlier: Cursor<'text>) -> &'text str {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }
}

/// The ASCII character that a typographic, full-width or look-alike one stands for.
pub fn plain(character: char) -> char {
    match character {
        '\n' | ' '..='~' => character,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '→' => '-',
        '\u{feff}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'
        | '\u{2066}'..='\u{2069}'
        | '\u{ad}'
        | '\u{1a}' => ' ',
        '“' | '”' | '„' | '«' | '»' => '"',
        '×' => 'x',
        '…' => '.',
        '、' => ',',
        '。' => '.',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// A text with all of its characters made [`plain`].
pub fn plain_text(text: &str) -> String {
    text.chars().map(plain).collect()
}
