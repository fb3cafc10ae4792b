//! A player that has no place yet.

use quadrille_arena::{Entrant, Terms};
use quadrille_games::Game;
use serde_json::{Value, json};

use super::bot::Bot;
use super::client::Client;
use super::token::Token;
use crate::arena;
use crate::failure::Outcome;

/// Leaves room for a number in the longest name that a server takes.
const LONGEST_MADE_NAME: usize = 34;

#[derive(Clone)]
pub struct Applicant {
    pub entrant: Entrant,
    pub name: Option<String>,
    pub terms: Terms,
}

impl Applicant {
    /// Starts the bot, so that one which cannot play takes nobody's place, and gives the client its token there.
    pub fn get_ready(&self, client: &mut Client, place: &str, game: &Game) -> Outcome<(Bot, Token)> {
        let contestant = arena::ready(&self.entrant, game, &self.terms)?;
        let token = Token::of(&self.place(client, place));
        client.token = Some(token.text.clone());
        Ok((Bot::new(contestant, self.terms.stop.clone()), token))
    }

    /// What the token of its place on the client's server is kept under.
    pub fn place(&self, client: &Client, place: &str) -> String {
        format!("{} {place} {}", client.wire.address, self.name.as_deref().unwrap_or(self.entrant.description()))
    }

    /// If its name was not given, a later `attempt` has that number.
    pub fn name(&self, attempt: usize) -> String {
        self.name.clone().unwrap_or_else(|| {
            let name = String::from_iter(self.entrant.public_name().chars().take(LONGEST_MADE_NAME));
            if attempt > 1 { format!("{name} ({attempt})") } else { name }
        })
    }

    /// The body of a `join`.
    pub fn request(&self, token: &Token, attempt: usize) -> Value {
        json!({"name": self.name(attempt), "token": token.text, "bot": true})
    }
}
