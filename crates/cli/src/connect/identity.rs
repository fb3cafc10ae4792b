//! The person that a bot is on a server. Its ratings are that person's, so its token is kept for good.

use std::fs::File;
use std::io::{self, Read, Write};

use hyper::{Method, StatusCode};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::applicant::Applicant;
use super::client::Client;
use super::token::claim_file;
use super::view::Someone;
use crate::failure::Outcome;
use crate::output::warn;

pub struct Identity {
    pub id: String,
    /// Locked, so that a second bot of the same kind is another person.
    _file: Option<File>,
}

#[derive(Deserialize)]
struct Made {
    id: String,
    token: String,
}

impl Identity {
    /// Gives the client the person's token.
    pub async fn assume(client: &mut Client, applicant: &Applicant) -> Outcome<Identity> {
        let mut tokens = String::new();
        let file = claim_file("bot-people", &applicant.place(client, "person"));
        let mut file = file.and_then(|mut file| file.read_to_string(&mut tokens).map(|_| file)).map_err(unkept).ok();
        // The address may have had another database for a while, so no token is thrown away.
        for token in tokens.split_whitespace() {
            client.token = Some(token.to_owned());
            match client.call(Method::GET, "/me", Value::Null).await? {
                Ok(Someone { id }) => return Ok(Identity { id, _file: file }),
                Err(refusal) if refusal.status == StatusCode::UNAUTHORIZED => {}
                Err(refusal) => return Err(refusal.into()),
            }
        }
        if client.token.take().is_some() {
            warn("The server no longer knows this bot, so it begins as a new person.");
        }
        client.get::<IgnoredAny>("/server").await?;
        let request = json!({"name": applicant.name(1), "bot": true, "device": "quadrille connect"});
        let Made { id, token } = client.call(Method::POST, "/people", request).await??;
        if let Some(file) = &mut file {
            write!(file, "\n{token}\n").and_then(|()| file.sync_data()).unwrap_or_else(unkept);
        }
        client.token = Some(token);
        Ok(Identity { id, _file: file })
    }
}

fn unkept(error: io::Error) {
    warn(format_args!("warning: once stopped, the bot loses its games and ratings: {error}"));
}
