//! What a notification says. `web/push-worker.js` shows it.

use quadrille_api::game::{Occupant, Table};
use quadrille_games::Kind;
use quadrille_text::{Language, Message};
use serde_json::{Value, json};

use crate::secrets::Key;

/// The most that a push service takes.
const TOPIC_LENGTH: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Headline {
    Turn,
    Offer,
    Won,
    Drawn,
    Over,
    Rematch,
    Challenged,
    Taken,
}

impl Headline {
    fn message(self) -> Message {
        Message::new(match self {
            Headline::Turn => "push-turn",
            Headline::Offer => "push-offer",
            Headline::Won => "push-won",
            Headline::Drawn => "push-drawn",
            Headline::Over => "push-over",
            Headline::Rematch => "push-rematch",
            Headline::Challenged => "push-challenged",
            Headline::Taken => "push-taken",
        })
    }
}

pub(super) struct Notice {
    headline: Headline,
    game: Option<Message>,
    names: Vec<String>,
    /// The app's page that it opens. A later notice for the same page takes its place.
    path: String,
}

impl Notice {
    pub fn of_game(headline: Headline, table: &Table) -> Notice {
        let names = table.seats().filter_map(|(_, occupant)| match occupant {
            Occupant::Human { name, .. } => name.clone(),
            _ => None,
        });
        Notice { headline, game: title(&table.board.kind()), names: names.collect(), path: format!("g/{}", table.id) }
    }

    pub fn of_challenge(spec: &str, by: Option<String>) -> Notice {
        let game = quadrille_games::start(spec).ok().and_then(|board| title(&board.kind()));
        Notice { headline: Headline::Challenged, game, names: Vec::from_iter(by), path: "lobby".to_owned() }
    }

    pub fn json(&self, language: Language) -> String {
        let names = Some(self.names.join(" – ")).filter(|names| !names.is_empty());
        let body = Vec::from_iter(self.game.iter().map(|game| game.text_in(language)).chain(names)).join(" · ");
        let title = self.headline.message().text_in(language);
        json!({"title": title, "body": body, "language": language.code(), "path": self.path}).to_string()
    }

    /// The push service reads this, and a game's id would let it watch.
    pub fn topic(&self) -> String {
        Key::of(&self.path).into_hex()[..TOPIC_LENGTH].to_owned()
    }
}

fn title(kind: &Kind) -> Option<Message> {
    let about: Value = serde_json::from_str(kind.guide().about).ok()?;
    Some(kind.guide().texts.say(about["title"].as_str()?))
}
