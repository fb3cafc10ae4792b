//! Plays a record's turns as a reader finds them, whatever the format.

use super::{Heading, MAX_DEPTH, MAX_TAGS, MAX_TURNS, ReadError, Transcript, Turn, Variation};
use crate::{Game, Message, quote};

const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A variation's games hold only its own turns, so that starting one takes the same time anywhere in a record.
struct Branch {
    game: Game,
    /// Trails `game`, and catches up only when a variation needs the position before the last turn.
    behind: Game,
    /// The turns that lead to the branch.
    earlier: usize,
    line: Variation,
}

impl Branch {
    fn new(game: Game, earlier: usize) -> Branch {
        Branch { behind: game.clone(), game, earlier, line: Variation::default() }
    }
}

/// A [`Transcript`] in the making. All of its turns are legal.
pub struct Builder {
    start: Game,
    main: Branch,
    variations: Vec<Branch>,
    turns: usize,
    /// An incomplete turn, and the error that it becomes if anything is played after it.
    unfinished: Option<(String, ReadError)>,
}

impl Builder {
    /// A record that starts in this position.
    pub fn new(game: Game) -> Builder {
        Builder { main: Branch::new(game.clone(), 0), start: game, variations: Vec::new(), turns: 0, unfinished: None }
    }

    fn branch(&mut self) -> &mut Branch {
        self.variations.last_mut().unwrap_or(&mut self.main)
    }

    /// The position that the next turn is played in.
    pub fn game(&self) -> &Game {
        &self.variations.last().unwrap_or(&self.main).game
    }

    /// How many turns lead to that position.
    pub fn plies(&self) -> usize {
        let branch = self.variations.last().unwrap_or(&self.main);
        branch.earlier + branch.game.turns().len()
    }

    /// Whether a turn is legal where the record starts.
    pub fn could_start_with(&self, turn: &str) -> bool {
        self.start.clone().play(turn).is_ok()
    }

    /// How many variations are open.
    pub fn depth(&self) -> usize {
        self.variations.len()
    }

    /// An error in the turn that comes next.
    pub fn fault(&self, line: usize, reason: Message) -> ReadError {
        let reason = if self.depth() > 0 { Message::new("record-in-variation").with("why", reason) } else { reason };
        ReadError { turn: Some(self.plies() + 1), ..ReadError::at(line, reason) }
    }

    /// Plays a turn that the file spells as `typed`.
    pub fn play(&mut self, turn: &str, typed: &str, line: usize) -> Result<(), ReadError> {
        if let Some((_, error)) = &self.unfinished {
            return Err(error.clone());
        }
        self.turns += 1;
        if self.turns > MAX_TURNS {
            return Err(ReadError::at(line, Message::new("record-too-many-turns").with("most", MAX_TURNS)));
        }
        let branch = self.branch();
        if let Err(error) = branch.game.play(turn) {
            let illegal = if typed == turn {
                Message::new("record-illegal")
            } else {
                Message::new("record-illegal-as").with("turn", quote(turn))
            };
            return Err(self.fault(line, illegal.with("text", quote(typed)).with("why", error.reason)));
        }
        branch.line.turns.extend(branch.game.turns().last().map(|text| Turn::new(text)));
        Ok(())
    }

    /// Like [`Builder::play`], but the main line may stop in the middle of this turn.
    pub fn play_or_begin(&mut self, turn: &str, typed: &str, line: usize) -> Result<(), ReadError> {
        let Err(error) = self.play(turn, typed, line) else { return Ok(()) };
        let begins = self.game().kind().notation().is_some_and(|notation| notation.begins_turn(self.game(), turn));
        if !begins || self.depth() > 0 || self.unfinished.is_some() {
            return Err(error);
        }
        self.unfinished = Some((turn.to_owned(), error));
        Ok(())
    }

    /// Takes the steps that a record of ours keeps apart from its whole turns.
    pub fn begin(&mut self, steps: &str, line: usize) -> Result<(), ReadError> {
        self.play_or_begin(steps, steps, line)?;
        match self.unfinished {
            Some(_) => Ok(()),
            None => Err(ReadError::at(line, Message::new("record-whole-turn").with("text", quote(steps)))),
        }
    }

    /// Adds a comment after the last turn.
    pub fn comment(&mut self, text: &str) {
        self.branch().line.add_comment(usize::MAX, text);
    }

    /// Marks the last turn. Any mark but the usual six is kept as a comment.
    pub fn mark(&mut self, text: &str) {
        let numbered = text.strip_prefix('$').and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let mark = numbered.and_then(|index| MARKS.get(index)).or(MARKS.iter().find(|&&mark| mark == text));
        match (mark, self.branch().line.turns.last_mut()) {
            (Some(mark), Some(turn)) if turn.mark.is_none() => turn.mark = Some(mark),
            _ => self.comment(text),
        }
    }

    /// Starts an alternative to the last turn.
    pub fn open(&mut self, line: usize) -> Result<(), ReadError> {
        if let Some((_, error)) = &self.unfinished {
            return Err(error.clone());
        } else if self.depth() == MAX_DEPTH {
            return Err(ReadError::too_deep(line));
        }
        let Branch { game, behind, earlier, line: played } = self.branch();
        if played.turns.is_empty() {
            return Err(ReadError::at(line, Message::new("record-early-variation")));
        }
        let plies = game.turns().len() - 1;
        for turn in &game.turns()[behind.turns().len()..plies] {
            behind.play(turn).expect("a played turn plays again");
        }
        let branch = Branch::new(behind.continuation(), *earlier + plies);
        self.variations.push(branch);
        Ok(())
    }

    /// Ends the innermost variation.
    pub fn close(&mut self, line: usize) -> Result<(), ReadError> {
        let closed = self.variations.pop().ok_or_else(|| ReadError::at(line, Message::new("record-stray-close")))?.line;
        match self.branch().line.turns.last_mut() {
            Some(turn) if !closed.turns.is_empty() => turn.variations.push(closed),
            _ => self.comment(&closed.comment),
        }
        Ok(())
    }

    /// Ends the record that starts on `line`.
    pub fn finish(self, heading: Heading, line: usize) -> Result<Transcript, ReadError> {
        let Heading { names, ending, tags, .. } = &heading;
        let seats = self.main.game.seats();
        if self.depth() > 0 {
            return Err(ReadError::at(line, Message::new("record-open-variation")));
        } else if ending.and_then(|ending| ending.winner).is_some_and(|winner| winner.index() >= seats) {
            return Err(ReadError::at(line, Message::new("record-bad-winner").with("seats", seats)));
        } else if names.iter().skip(seats).any(|name| !name.is_empty()) {
            return Err(ReadError::at(line, Message::new("record-many-names").with("seats", seats)));
        } else if tags.len() > MAX_TAGS + 1 {
            // A title may add one to the file's own.
            return Err(ReadError::at(line, Message::new("record-too-many-tags").with("most", MAX_TAGS)));
        }
        let unfinished = self.unfinished.map(|(steps, _)| steps);
        Ok(Transcript { game: self.main.game, main_line: self.main.line, unfinished, heading })
    }
}
