//! Plays a page's turns, and keeps all else as titles and comments.

mod boundary;
mod joined;
mod people;
mod remarks;
mod speakers;

use quadrille_games::cursor::plain_text;
use quadrille_games::transcript::{Builder, Heading, ReadError};
use quadrille_games::{Game, KINDS, Message, quote};

use super::token::Certainty::{Likely, Possible};
use super::token::{Kind, Line, Page, Style, Token, has};
use super::{Setting, title};
use crate::catalogue::{self, start};
use crate::read::link;
use remarks::is_noted;
use speakers::Speakers;

/// What a list held.
#[derive(Default)]
pub(crate) struct Played {
    /// Made once the game is known, which may take the first turn.
    pub(crate) builder: Option<Builder>,
    /// The first thing that was wrong.
    pub(crate) error: Option<ReadError>,
    /// The words above the first turn, and their line.
    pub(crate) title: Option<(String, usize)>,
    /// The result that ends the moves, and its line.
    pub(crate) closing: Option<(String, usize)>,
    /// The notes, and what a chat or a link says about the players.
    pub(crate) heading: Heading,
    /// How many turns were written, legal or not.
    pub(crate) turns: usize,
    pub(crate) has_comments: bool,
    /// The line of a link to a game that only its server has.
    pub(crate) served_link: Option<usize>,
}

/// Plays the page's first game. Gives the line at which the next one starts, if it is in view.
/// If `more_follows` the page, words at its end may be the title of that.
pub(super) fn play(page: &Page, setting: Setting, more_follows: bool) -> (Played, Option<usize>) {
    let mut player = Player {
        page,
        setting,
        played: Played::default(),
        early_comments: Vec::new(),
        remarks: Vec::new(),
        last_words: Vec::new(),
        speaker: None,
        speakers: Speakers::default(),
        rows: Vec::new(),
        answer: None,
        depth: 0,
        last_number: 0,
        checks_numbers: true,
        unfit_number: None,
        turns_before_paragraph: 0,
        played_through: 0,
        has_link: false,
    };
    if let Some(game) = setting.named {
        player.begin(game.clone());
    }
    let next_game = player.play_lines(more_follows);
    (player.finish(), next_game)
}

struct Player<'a, 'text> {
    page: &'a Page<'text>,
    setting: Setting<'a>,
    played: Played,
    early_comments: Vec<String>,
    /// Each with its line.
    remarks: Vec<(&'text str, usize)>,
    /// The remarks since the last turn, each with who made it.
    last_words: Vec<(&'text str, Option<&'text str>)>,
    /// Whose message is being read.
    speaker: Option<&'text str>,
    speakers: Speakers<'text>,
    /// The lines that had turns.
    rows: Vec<&'a Line<'text>>,
    /// The first turn, if it came in the middle of a chat's talk.
    answer: Option<Token<'text>>,
    depth: usize,
    last_number: usize,
    checks_numbers: bool,
    /// A number that does not fit, and its line. It matters only if a turn follows.
    unfit_number: Option<(usize, usize)>,
    turns_before_paragraph: usize,
    /// The tokens before this one were played along with an earlier one.
    played_through: usize,
    has_link: bool,
}

impl<'text> Player<'_, 'text> {
    fn fail(&mut self, error: ReadError) {
        self.played.error.get_or_insert(error);
    }

    fn build(&mut self, step: impl FnOnce(&mut Builder) -> Result<(), ReadError>) {
        if let (None, Some(builder)) = (&self.played.error, &mut self.played.builder) {
            self.played.error = step(builder).err();
        }
    }

    /// The game so far, unless something was wrong.
    fn builder(&self) -> Option<&Builder> {
        self.played.builder.as_ref().filter(|_| self.played.error.is_none())
    }

    fn has_begun(&self) -> bool {
        self.played.turns > 0 || self.played.closing.is_some() || self.has_link
    }

    fn begin(&mut self, game: Game) {
        // A game from a position has its own count.
        self.checks_numbers &= !catalogue::is_set_up(&game);
        let mut builder = Builder::new(game);
        self.early_comments.drain(..).for_each(|comment| builder.comment(&comment));
        self.played.builder = Some(builder);
    }

    fn play_lines(&mut self, more_follows: bool) -> Option<usize> {
        let lines = &self.page.lines;
        // The lines of prose since the last line of the game.
        let mut prose = 0;
        for (index, line) in lines.iter().enumerate() {
            if self.is_prose(line) {
                continue;
            } else if self.has_begun() && self.starts_game(&lines[prose..index], line) {
                return Some(self.part(prose, index));
            } else if lines[prose..=index].iter().any(|line| line.after_blank) {
                self.turns_before_paragraph = self.played.turns;
            }
            let speaks = self.page.of(line).iter().any(|token| token.speaker.is_some()) && line.label.is_empty();
            let is_heading = speaks && prose < index && self.is_chat_heading(&lines[index - 1]);
            self.keep_prose(&lines[prose..index - usize::from(is_heading)]);
            let turns = self.played.turns;
            if let Some(names) =
                lines[prose..index].last().filter(|_| turns == 0).and_then(|it| self.names_above(it, line))
            {
                self.played.heading.names = names;
            }
            self.play_line(line);
            self.rows.extend((self.played.turns > turns).then_some(line));
            prose = index + 1;
        }
        if more_follows && self.has_begun() {
            return Some(self.part(prose, lines.len())).filter(|&next| next < lines.len());
        }
        self.keep_prose(&lines[prose..]);
        None
    }

    /// Divides the prose between two games, and gives the line at which the second starts.
    fn part(&mut self, prose: usize, end: usize) -> usize {
        let lines = &self.page.lines;
        let blank = (prose..lines.len().min(end + 1)).find(|&index| lines[index].after_blank);
        // What follows a game at once and is set off from the next belongs to it.
        let is_set_off = end == lines.len() && self.played.closing.is_none();
        let next = blank.unwrap_or(if is_set_off { end } else { prose });
        self.keep_prose(&lines[prose..next]);
        next
    }

    fn is_prose(&self, line: &Line) -> bool {
        let is_over = self.played.closing.is_some() || self.is_finished();
        let tokens = self.page.of(line);
        let has_words = has(tokens, Kind::Word);
        !tokens.iter().any(|token| match token.kind {
            Kind::Turn(certainty) => certainty >= if is_over && self.depth == 0 { Likely } else { Possible },
            Kind::Number(number) => self.has_begun() || number == 1 && !has_words,
            Kind::Result => self.has_begun() || self.setting.tagged || self.setting.game().is_some() && !has_words,
            Kind::Link => !link::needs_server(token.text()),
            Kind::Mark => !has_words && line.label.is_empty(),
            Kind::Comment | Kind::UnclosedComment | Kind::Open(_) | Kind::Close(_) => true,
            _ => false,
        })
    }

    fn is_finished(&self) -> bool {
        self.builder().is_some_and(|builder| builder.game().status().over)
    }

    fn play_line(&mut self, line: &Line) {
        // The remark that is being gathered: its first token, its last, and whether it needs a note.
        let mut remark: Option<(Token<'text>, Token<'text>, bool)> = None;
        for index in line.tokens.clone() {
            let token = self.page.tokens[index];
            self.speaker = token.speaker;
            if !token.counts() || index < self.played_through {
                continue;
            } else if self.is_remark(&token) {
                let (first, _, noted) = remark.unwrap_or((token, token, false));
                remark = Some((first, token, noted || is_noted(&token)));
                continue;
            }
            if let Some((first, last, noted)) = remark.take() {
                // The player's name before a turn is no remark.
                if token.speaker != Some(first.through(&last)) || first.speaker.is_none() && !line.label.is_empty() {
                    self.remark(first.through(&last), first.at.line, noted);
                }
            }
            self.play_token(index, &token);
        }
        remark
            .inspect(|(first, last, noted)| self.remark(link::without_key(first.through(last)), first.at.line, *noted));
    }

    fn is_remark(&self, token: &Token) -> bool {
        match token.kind {
            Kind::Turn(Possible) => !self.allows(token),
            Kind::Turn(_) => !token.is_turn(Likely),
            Kind::Link => link::needs_server(token.text()),
            // Above the turns, a result is part of the title.
            Kind::Result => !self.has_begun() && !self.setting.tagged && self.setting.game().is_none(),
            kind => matches!(kind, Kind::Word | Kind::Figure | Kind::Time | Kind::Sign),
        }
    }

    fn allows(&self, token: &Token) -> bool {
        let is_legal = |game: &Game| game.continuation().play(&self.setting.spelled(token.text())).is_ok();
        let so_far = self.played.builder.as_ref().map(|builder| is_legal(builder.game()));
        // Before the title is read, all that is known is that no game in numerals starts with a long turn.
        let could_start = || self.page.style == Style::Codes || start(self.standard(), 0).is_ok_and(|it| is_legal(&it));
        self.played.closing.is_none() && so_far.unwrap_or_else(could_start)
    }

    /// The game of a list that names none.
    fn standard(&self) -> &'static str {
        let has_numerals = self.page.style != Style::Codes;
        catalogue::kind_with(|notation| notation.has_numerals() == has_numerals).unwrap_or(&KINDS[0]).name()
    }

    fn play_token(&mut self, index: usize, token: &Token<'text>) {
        let (text, line) = (token.text(), token.at.line);
        match token.kind {
            Kind::Comment => self.play_comment(token),
            Kind::UnclosedComment => {
                self.fail(ReadError::at(line, Message::new("record-open-comment").with("sign", '}')))
            }
            Kind::Mark => match &mut self.played.builder {
                Some(builder) => builder.mark(&plain_text(text)),
                None => self.comment(text),
            },
            Kind::Result if self.depth > 0 => self.comment(text),
            Kind::Result => {
                let result = plain_text(text).replace('\u{fffd}', "-");
                match &self.played.closing {
                    Some((earlier, _)) if *earlier != result => self.remark(text, line, true),
                    _ => self.played.closing = Some((result, line)),
                }
            }
            Kind::Number(_) if self.played.closing.is_some() => {}
            _ if self.played.closing.is_some() => {
                let rest = quote({ token.at }.take_line());
                self.fail(ReadError::at(line, Message::new("record-after-result").with("text", rest)));
                self.played_through =
                    self.page.lines[self.page.lines.partition_point(|it| it.tokens.end <= index)].tokens.end;
            }
            Kind::Open(_) | Kind::Close(_) => {
                let opens = matches!(token.kind, Kind::Open(_));
                self.depth = if opens { self.depth + 1 } else { self.depth.saturating_sub(1) };
                if self.played.builder.is_none() {
                    self.fail(ReadError::at(line, Message::new("record-early-bracket").with("text", text)));
                }
                self.build(|builder| if opens { builder.open(line) } else { builder.close(line) });
            }
            Kind::Number(number) => self.check_number(number, line),
            Kind::Link => {
                self.has_link = true;
                match link::read(text, line) {
                    Ok((builder, heading)) => {
                        self.played.heading = heading;
                        self.played.turns = builder.plies();
                        self.played.builder = Some(builder);
                    }
                    Err(error) => self.fail(error),
                }
            }
            _ => self.play_turn(index, token),
        }
    }

    /// Numbers may count rounds or single turns. One that counts neither hints at a missing turn.
    fn check_number(&mut self, number: usize, line: usize) {
        let (plies, seats) = self.played.builder.as_ref().map_or((0, 2), |it| (it.plies(), it.game().seats()));
        let counts_turns = number == plies + 1
            && (number == self.last_number.saturating_add(1) || self.last_number == 0 || self.depth > 0);
        self.unfit_number = (number != plies / seats + 1 && !counts_turns).then_some((number, line));
        if self.depth == 0 {
            self.last_number = number;
        }
    }

    fn play_turn(&mut self, index: usize, token: &Token<'text>) {
        let line = token.at.line;
        if self.played.builder.is_none() && self.played.error.is_none() {
            let (own, title_line) =
                self.played.title.as_ref().map_or(("", line), |(text, line)| (text.as_str(), *line));
            let title = [self.setting.title, own].join(" ");
            match title::game(title.trim(), self.setting.given, self.standard(), title_line) {
                Ok(game) => self.begin(game),
                Err(error) => self.fail(error),
            }
        }
        let is_first = self.played.turns == 0;
        self.played.turns += 1;
        if is_first && token.speaker.is_some() && self.played.title.is_some() && token.value().is_some() {
            self.answer = Some(*token);
        } else if let Some(answer) =
            self.answer.take().filter(|answer| self.remarks.iter().any(|it| it.1 > answer.at.line))
        {
            let note = Message::new("record-amid-talk").with("text", quote(answer.text()));
            self.played.heading.notes.push(note.with("line", answer.at.line));
        }
        self.last_words.clear();
        let Some(builder) = self.builder() else { return };
        let (plies, mover) = (builder.plies(), builder.game().status().to_move);
        let (last, steps) = self.joined_steps(index, is_first);
        let notation = builder.game().kind().notation();
        let turns = steps.as_deref().zip(notation).map(|(steps, notation)| notation.split_turns(builder.game(), steps));
        if let Some((number, line)) = self.unfit_number.take().filter(|_| self.checks_numbers) {
            self.checks_numbers = false;
            let note = Message::new("record-misnumbered").with("number", number).with("line", line);
            self.played.heading.notes.push(note.with("turn", plies + 1));
        }
        if let Some(mover) = mover.filter(|_| self.depth == 0) {
            self.speakers.hear(token.speaker, mover, line);
        }
        if let Some(turns) = turns {
            self.played_through = last + 1;
            self.played.turns += turns.len().saturating_sub(1);
            let (mut made, width) = (0, token.length);
            let last_line = self.page.tokens[last].at.line;
            for turn in turns {
                self.build(|builder| builder.play_or_begin(turn, turn, last_line.min(line + made / width)));
                made += turn.len();
            }
        } else {
            // Our own records keep an unfinished turn in a tag, so there it is a slip, as is half of a code.
            let must_be_whole = self.setting.ours || self.page.style == Style::Codes;
            let play = if must_be_whole { Builder::play } else { Builder::play_or_begin };
            let turn = self.setting.spelled(token.text());
            self.build(|builder| play(builder, &turn, token.text(), line));
        }
    }

    /// A spreadsheet takes the turn `03` for the number 3, and some later turn is then illegal.
    fn blame_lost_zeros(&mut self) {
        let mut tokens = self.rows.iter().flat_map(|row| self.page.of(row));
        let is_table = self.page.has_bare_numbers || !self.played.heading.names.is_empty();
        let has_zeros = tokens.any(|token| token.is_turn(Likely) && token.length > 1 && token.text().starts_with('0'));
        let is_suspect = is_table && !has_zeros && !self.has_link && self.page.style == Style::Digits;
        if let Some(error) = self.played.error.as_mut().filter(|error| is_suspect && error.turn > Some(2)) {
            error.reason = Message::new("record-lost-zeros").with("why", error.reason.clone());
        }
    }

    fn finish(mut self) -> Played {
        if self.page.style != Style::Codes && self.has_a_row_for_each_player() {
            self.played.error = Some(ReadError::at(self.rows[0].start.line, Message::new("record-player-rows")));
        }
        self.blame_lost_zeros();
        let notes = &mut self.played.heading.notes;
        if self.page.has_bare_numbers && self.last_number > 0 {
            notes.push(Message::new("record-line-numbers"));
        }
        if let Some(builder) = &self.played.builder {
            match self.speakers.names(builder.game().seats()) {
                Ok(names) if !self.has_link && !names.is_empty() => self.played.heading.names = names,
                Ok(_) => {}
                Err(note) => notes.push(note),
            }
        }
        let heading = &mut self.played.heading;
        let said = self.last_words.iter().find_map(|&(text, speaker)| people::ending_in(text, speaker, &heading.names));
        heading.ending = heading.ending.or(said);
        self.note_remarks();
        self.played
    }
}
