//! Where one game ends and the next begins, when no tag says so.

use super::super::token::Certainty::{Likely, Possible};
use super::super::token::{Kind, Line, Token, has};
use super::Player;
use crate::read::{layout, link};
use quadrille_games::cursor::Cursor;

impl<'text> Player<'_, 'text> {
    /// Whether a line belongs to another game. `prose` stands between it and this game's last line.
    pub(super) fn starts_game(&self, prose: &[Line<'text>], line: &Line<'text>) -> bool {
        let tokens = self.page.of(line);
        let is_link = |token: &Token| token.kind == Kind::Link && !link::needs_server(token.text());
        let lead = tokens.iter().find(|token| token.is_number() || token.is_turn(Possible));
        let after_blank = line.after_blank || prose.iter().any(|line| line.after_blank);
        let is_set_off = after_blank || !prose.is_empty();
        let has_turn = tokens.iter().any(|token| token.is_turn(Likely));
        let Some(lead) = lead.filter(|_| !tokens.iter().any(is_link)) else { return tokens.iter().any(is_link) };
        let restarts = lead.kind == Kind::Number(1) && !lead.text().ends_with("..") && !lead.text().ends_with('…');
        if self.played.closing.is_some() {
            return has_turn || restarts;
        } else if self.depth > 0 && self.played.error.is_none() || tokens[0].text() == "(" {
            return false;
        } else if lead.is_number() {
            return restarts && (self.last_number > 1 || is_set_off && self.played.turns > 1);
        }
        let in_paragraph = self.played.turns - self.turns_before_paragraph;
        let is_finished = self.is_finished() || self.played.error.is_some() && in_paragraph > 3 && after_blank;
        if is_finished && is_set_off && !self.setting.tagged || self.has_link && is_set_off {
            return true;
        }
        // A chat has words between all its turns, so there they are no title.
        let is_chat = lead.speaker.is_some() && !has(&tokens[..line.label.len()], Kind::Word);
        let turns = tokens.iter().filter(|token| token.is_turn(Possible)).count();
        let has_title = prose.iter().any(|line| line.after_blank) && (in_paragraph > 1 || turns > 1);
        let repeats_title = in_paragraph > 1 && prose.iter().any(|line| self.repeats_title(line))
            || turns > self.page.seats && self.repeats_title(line);
        !is_chat && (has_title || repeats_title) && !self.can_only_go_on(lead)
    }

    /// Whether the line starts as this game's title does: `Game 2` after `Game 1`.
    fn repeats_title(&self, line: &Line<'text>) -> bool {
        let word = |text: &str| {
            let start = layout::glance(Cursor::new(text));
            start.split(|sign: char| !sign.is_alphabetic()).find(|word| !word.is_empty()).map(str::to_owned)
        };
        let text = self.text_of(line);
        let is_numbered =
            self.page.of(line).iter().any(|token| !token.is_turn(Possible) && token.text().contains(char::is_numeric));
        is_numbered
            && self.played.title.as_ref().is_some_and(|(title, _)| word(title).is_some() && word(title) == word(text))
    }

    /// Whether a turn is legal here, and could not start a game.
    fn can_only_go_on(&self, turn: &Token) -> bool {
        self.builder().is_some_and(|it| self.allows(turn) && !it.could_start_with(&self.setting.spelled(turn.text())))
    }
}
