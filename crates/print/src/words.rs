//! The words of a sheet about one game.

use quadrille_games::{Kind, Language};
use quadrille_text::Argument;

pub(crate) struct Words {
    pub language: Language,
    pub kind: Kind,
}

impl Words {
    pub fn say(&self, key: &str) -> String {
        self.kind.guide().texts.say(key).text_in(self.language)
    }

    /// A message with one placeholder.
    pub fn fill(&self, key: &str, name: &str, value: impl Into<Argument>) -> String {
        self.kind.guide().texts.say(key).with(name, value).text_in(self.language)
    }

    /// A message that each game has, under its own name.
    pub fn of_game(&self, key: &str) -> String {
        self.say(&format!("{}-{key}", self.kind.name()))
    }

    /// A name for each seat, "Player 2" where none is given.
    pub fn names(&self, given: &[String], seats: usize) -> Vec<String> {
        let name = |index: usize| match given.get(index).map_or("", |name| name.trim()) {
            "" => self.fill("sheet-player-number", "number", index + 1),
            name => name.to_owned(),
        };
        (0..seats).map(name).collect()
    }
}

#[cfg(test)]
mod tests {
    use quadrille_games::KINDS;

    use super::*;
    use crate::font::Weight;

    #[test]
    fn the_font_writes_every_message_of_a_sheet() {
        for (key, text) in Language::all().flat_map(quadrille_games::messages) {
            let is_printed = ["sheet-", "why-", "puzzle-", "-title", "-notation", "-puzzles-help"];
            if is_printed.iter().any(|part| key.contains(part)) {
                assert!(Weight::ALL.iter().all(|weight| weight.covers(&text.forms().concat())), "{key}: {text:?}");
            }
        }
    }

    #[test]
    fn plurals_follow_each_language() {
        let turns = |code: &str| {
            let words = Words { language: code.parse().unwrap(), kind: KINDS[0] };
            [1, 2, 5, 12, 21, 22, 111].map(|count| words.fill("sheet-turns-count", "count", count)).join(", ")
        };
        assert_eq!(turns("en"), "1 turn, 2 turns, 5 turns, 12 turns, 21 turns, 22 turns, 111 turns");
        assert_eq!(turns("pl-PL"), "1 ruch, 2 ruchy, 5 ruchów, 12 ruchów, 21 ruchów, 22 ruchy, 111 ruchów");
        assert_eq!(turns("uk"), "1 хід, 2 ходи, 5 ходів, 12 ходів, 21 хід, 22 ходи, 111 ходів");
        assert!(turns("HU").starts_with("1 lépés, 2 lépés"));
    }
}
