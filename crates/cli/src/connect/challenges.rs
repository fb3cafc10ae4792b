//! Taking a server's challenges, until the bot is stopped.
//!
//! The server says which games wait for the bot, so a restart, a rematch and a game over days are no special cases.
//! Each such game gets a *sitting*: a thread and a program, for as long as the opponent is there too.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use hyper::Method;
use quadrille_arena::Contestant;
use quadrille_games::Stop;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::runtime::Handle;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::applicant::Applicant;
use super::bot::{Bot, conclude};
use super::client::Client;
use super::identity::Identity;
use super::repertoire::Repertoire;
use super::view::{Challenge, GameView};
use crate::failure::{Failure, Outcome};
use crate::interrupt::unless_raised;
use crate::output::{printable, warn};

/// Thirty bots at one address then use under a third of its requests.
const ASK_EVERY: Duration = Duration::from_secs(1);
/// A live opponent who is silent for this long no longer keeps the bot from others.
const PATIENCE: Duration = Duration::from_secs(120);
/// Rematches and returning opponents come unasked, and each sitting runs a program.
const MOST_LIVE_SITTINGS: usize = 4;
/// A broken bot would give its rating away to all comers.
const MOST_RESIGNATIONS: u32 = 3;

#[derive(Deserialize)]
struct Waiting {
    games: Vec<String>,
}

#[derive(Deserialize)]
struct Challenges {
    challenges: Vec<Challenge>,
}

#[derive(Deserialize)]
struct Accepted {
    game: String,
}

/// How a sitting ended.
enum Left {
    Unfinished,
    Finished,
    Resigned,
}

struct Visit<'a> {
    client: &'a Client,
    /// Its stop ends the sittings.
    sitter: Arc<Applicant>,
    repertoire: Repertoire<'a>,
    person: String,
    sittings: JoinSet<(String, Outcome<Left>)>,
    /// The games that have a sitting, and whether each is live.
    seated: HashMap<String, bool>,
    /// Games over days that wait for a sitting. They need not be asked for again meanwhile.
    queued: HashSet<String>,
    /// The games that it cannot follow.
    given_up: HashSet<String>,
    resignations: u32,
}

/// `games` are those that it is to play. Without any, it plays what it can.
pub async fn take(client: &mut Client, applicant: &Applicant, games: &[String]) -> Outcome {
    let stop = &applicant.terms.stop;
    let repertoire = Repertoire::new(applicant, games)?;
    let identity = unless_raised(stop, Identity::assume(client, applicant)).await?;
    let (name, address, person) = (applicant.name(1), &client.wire.address, identity.id.clone());
    warn(printable(&format!("Taking challenges as {name}. Challenge it at {address}/people/{person}")));
    let mut terms = applicant.terms.clone();
    terms.stop = Stop::default();
    let sitter = Arc::new(Applicant { terms, ..applicant.clone() });
    let (sittings, seated, queued, given_up) = Default::default();
    let mut visit = Visit { client, sitter, repertoire, person, sittings, seated, queued, given_up, resignations: 0 };
    let outcome = unless_raised(stop, visit.go_on()).await;
    visit.sitter.terms.stop.raise();
    visit.sittings.join_all().await;
    outcome
}

impl Visit<'_> {
    async fn go_on(&mut self) -> Outcome {
        loop {
            for id in self.client.get::<Waiting>("/me/waiting").await?.games {
                self.sit_down(id).await?;
            }
            self.answer_challenges().await?;
            tokio::select! {
                Some(ended) = self.sittings.join_next() => self.get_up(ended.map_err(Failure::input)?)?,
                () = sleep(ASK_EVERY) => {}
            }
        }
    }

    fn count(&self, live: bool) -> usize {
        self.seated.values().filter(|&&is_live| is_live == live).count()
    }

    /// One game over days is played at a time, beside the live ones.
    async fn sit_down(&mut self, id: String) -> Outcome {
        if self.count(false) == 0 {
            self.queued.clear();
        }
        if self.seated.contains_key(&id) || self.queued.contains(&id) || self.given_up.contains(&id) {
            return Ok(());
        }
        let Ok(game) = self.client.call::<GameView>(Method::GET, &format!("/games/{id}"), Value::Null).await? else {
            return Ok(());
        };
        if self.count(game.live) < if game.live { MOST_LIVE_SITTINGS } else { 1 } {
            self.seated.insert(id.clone(), game.live);
            let (client, sitter) = (self.client.another(), self.sitter.clone());
            let sitting =
                move || Handle::current().block_on(unless_raised(&sitter.terms.stop, sit(&client, &sitter, game)));
            self.sittings.spawn_blocking(move || (id, sitting()));
        } else if !game.live {
            self.queued.insert(id);
        }
        Ok(())
    }

    fn get_up(&mut self, (id, left): (String, Outcome<Left>)) -> Outcome {
        self.seated.remove(&id);
        match left {
            Ok(Left::Unfinished) => {}
            Ok(Left::Finished) => self.resignations = 0,
            Ok(Left::Resigned) => self.resignations += 1,
            Err(failure) => {
                warn(format_args!("Leaving game {id}: {failure}"));
                self.given_up.insert(id);
            }
        }
        match self.resignations < MOST_RESIGNATIONS {
            true => Ok(()),
            false => Err(Failure::input("the bot keeps failing, so it takes no more challenges")),
        }
    }

    /// Takes at most one: of those sent to it, or else of the open ones, the oldest.
    async fn answer_challenges(&mut self) -> Outcome {
        let mut challenges = self.client.get::<Challenges>("/challenges").await?.challenges;
        challenges.retain(|challenge| challenge.by.id != self.person && challenge.bots);
        challenges.sort_by_key(|challenge| challenge.to.is_some());
        for challenge in challenges.iter().rev() {
            let path = format!("/challenges/{}", challenge.id);
            if challenge.live && self.count(true) > 0 {
                continue;
            }
            if !self.repertoire.suits(challenge, self.client.round_trip.get()) {
                if challenge.to.is_some() {
                    let _ = self.client.call::<IgnoredAny>(Method::POST, &format!("{path}/decline"), json!({})).await?;
                }
                continue;
            }
            match self.client.call(Method::POST, &format!("{path}/accept"), json!({"watch": true})).await? {
                Ok(Accepted { game }) => return self.sit_down(game).await,
                Err(refusal) if refusal.code == "barred" => return Err(refusal.into()),
                // Most likely somebody was quicker.
                Err(_) => {}
            }
        }
        Ok(())
    }
}

#[derive(Deserialize)]
struct Me {
    ratings: HashMap<String, Rating>,
}

#[derive(Deserialize)]
struct Rating {
    rating: f64,
    deviation: f64,
}

async fn sit(client: &Client, sitter: &Applicant, game: GameView) -> Outcome<Left> {
    let board = game.board()?;
    let contestant = Contestant::new(&sitter.entrant, &board, &sitter.terms).map_err(Failure::input)?;
    let patience = contestant.follows_takebacks().then_some(if game.live { PATIENCE } else { ASK_EVERY });
    let mut bot = Bot::new(contestant, sitter.terms.stop.clone());
    bot.patience = patience;
    let game = bot.play(client, &game.id, |game| game.status.over).await?;
    if !game.status.over {
        return Ok(Left::Unfinished);
    }
    conclude(&game);
    let kind = board.kind().name();
    if game.rated
        && let Some(Rating { rating, deviation }) = client.get::<Me>("/me").await?.ratings.get(kind)
    {
        warn(format_args!("Its rating at {kind} is {rating:.0}, with a deviation of {deviation:.0}."));
    }
    Ok(if bot.resignations > 0 { Left::Resigned } else { Left::Finished })
}
