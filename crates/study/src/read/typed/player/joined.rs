//! Steps of numerals that are joined by dashes or run together, which the rules cut into turns.

use super::super::token::Certainty::{Likely, Possible};
use super::super::token::{Kind, Style, Token};
use super::Player;

/// Steps run together are wrapped no narrower than this. Shorter lines are a turn each.
const NARROWEST_WRAP: usize = 20;
const MOST_SPACED_STEPS: usize = 64;

impl Player<'_, '_> {
    /// The steps that start at this token, where the rules must cut them into turns, and the last token that has some.
    pub(super) fn joined_steps(&self, index: usize, is_first: bool) -> (usize, Option<String>) {
        let tokens = &self.page.tokens;
        if self.page.style == Style::Codes {
            return (index, None);
        }
        let is_turn = |index: usize| tokens.get(index).is_some_and(|token| token.is_turn(Likely));
        let is_dash = |token: &Token| token.kind == Kind::Break('-') && !token.spaced;
        let mut last = index;
        while is_turn(last + 2) && is_dash(&tokens[last + 1]) && !tokens[last + 2].spaced {
            last += 2;
        }
        if self.page.style == Style::Steps && last == index {
            // In `NE, E NE, NE` commas part the turns, and spaces the steps.
            let end = (index + 1..)
                .take(MOST_SPACED_STEPS)
                .find(|&next| !is_turn(next) || tokens[next].at.line > tokens[index].at.line);
            let parts = |index: usize| {
                tokens.get(index).is_some_and(|it| matches!(it.kind, Kind::Break(',' | ';' | '|' | '\t')))
            };
            last = end.filter(|&end| parts(end) || parts(index.wrapping_sub(1))).map_or(index, |end| end - 1);
        }
        let mut is_joined = last > index;
        if is_first && !is_joined && self.last_number == 0 {
            // A whole game in one string, which may be wrapped. Any other turn after it makes it a list.
            let goes_on = |last: usize| {
                let (this, next) = (&tokens[last], tokens[last + 1..].iter().position(Token::counts)? + last + 1);
                let line_ends = tokens[next].at.line - this.at.line;
                let is_another = line_ends > 1
                    || line_ends == 1 && tokens[next].length > this.length && this.length >= NARROWEST_WRAP;
                (is_turn(next) && !is_another).then_some((next, line_ends == 1 && this.length >= NARROWEST_WRAP))
            };
            is_joined = true;
            while let Some((next, is_wrapped)) = goes_on(last).filter(|_| is_joined) {
                (last, is_joined) = (next, is_wrapped);
            }
        }
        let steps = tokens[index..=last].iter().filter(|token| token.is_turn(Possible));
        (last, is_joined.then(|| steps.map(|token| self.setting.spelled(token.text())).collect()))
    }
}
