//! A bot at one game on a server, wherever the game came from.

use std::time::Duration;

use hyper::{Method, StatusCode};
use quadrille_arena::Contestant;
use quadrille_games::{Game, Seat, Stop};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::client::Client;
use super::feed::Feed;
use super::view::{GameView, Offer};
use crate::arena::report;
use crate::failure::{Failure, Outcome};
use crate::output::{printable, say, warn};

/// How often a program is asked for one turn before the bot resigns.
const TRIES: u32 = 3;

pub struct Bot {
    contestant: Contestant,
    stop: Stop,
    /// The game after the turn that it chose last. If that did not get through, it is not asked again.
    chosen: Option<Game>,
    /// How many of its latest games it has resigned.
    pub resignations: u32,
    /// A quicker turn is held back, where the clock allows.
    pub least_time: Duration,
    /// It leaves a game in which nothing happens for this long.
    pub patience: Option<Duration>,
}

#[derive(Deserialize)]
struct Event {
    version: u32,
}

/// A route under a game's, and its body.
type Action = (&'static str, Value);

impl Bot {
    pub fn new(contestant: Contestant, stop: Stop) -> Bot {
        Bot { contestant, stop, chosen: None, resignations: 0, least_time: Duration::ZERO, patience: None }
    }

    /// Plays a game until it is as `is_done` wants it, or its patience ends.
    pub async fn play(&mut self, client: &Client, id: &str, is_done: fn(&GameView) -> bool) -> Outcome<GameView> {
        let path = format!("/games/{id}");
        let mut game: GameView = client.get(&path).await?;
        if is_done(&game) {
            return Ok(game);
        }
        let (seat, board, address) = (game.own_seat()?, game.board()?, &client.wire.address);
        let (spec, opponents) = (board.spec(), game.opponents());
        warn(printable(&format!("Playing {spec} in seat {seat} against {opponents}: {address}/g/{id}")));
        self.contestant.begin(&board, fastrand::u64(..));
        self.chosen = None;
        let mut feed = Feed::open(&client.wire, &format!("{path}/events"));
        let (mut tries_left, resigned_before) = (TRIES, std::mem::take(&mut self.resignations));
        let mut last_change = (game.version, Instant::now());
        while !is_done(&game) {
            if game.version != last_change.0 {
                last_change = (game.version, Instant::now());
            }
            let action = match &game.offer {
                Some(offer) if offer.waiting.contains(&seat) => Some(self.answer(offer, game.in_room)),
                _ if game.status.to_move != Some(seat) => None,
                _ if tries_left == 0 => {
                    warn(format_args!("Resigning after {TRIES} failures in a row."));
                    self.resignations = resigned_before + 1;
                    Some(("resign", json!({"version": game.version})))
                }
                _ => match self.choose(&game, seat, client.round_trip.get()).await? {
                    Some(turn) => {
                        tries_left = TRIES;
                        // With the version, a request that is repeated after a takeback plays nothing.
                        Some(("turns", json!({"ply": game.turns.len(), "turn": turn, "version": game.version})))
                    }
                    None => {
                        tries_left -= 1;
                        game = client.get(&path).await?;
                        continue;
                    }
                },
            };
            if let Some((route, body)) = action {
                match client.call(Method::POST, &format!("{path}/{route}"), body).await? {
                    Ok(after) => {
                        game = after;
                        continue;
                    }
                    // The game has changed meanwhile, as the feed is about to say.
                    Err(refusal) if refusal.status == StatusCode::CONFLICT => {}
                    Err(refusal) => return Err(refusal.into()),
                }
            }
            let is_known =
                |text: String| serde_json::from_str(&text).is_ok_and(|Event { version }| version <= game.version);
            let news = async { while feed.next().await.is_some_and(is_known) {} };
            match self.patience {
                Some(patience) => match timeout_at(last_change.1 + patience, news).await {
                    Ok(()) => {}
                    Err(_) => break,
                },
                None => news.await,
            }
            game = client.get(&path).await?;
        }
        Ok(game)
    }

    /// The server offers a count only where the result is certain. A takeback is a favour, and an event has none.
    fn answer(&self, offer: &Offer, in_room: bool) -> Action {
        let accept = match offer.kind.as_str() {
            "count" => true,
            "takeback" => !in_room && self.contestant.follows_takebacks(),
            _ => false,
        };
        warn(format_args!("{} a {}.", if accept { "Agreeing to" } else { "Declining" }, printable(&offer.kind)));
        ("answer", json!({"offer": offer.version, "accept": accept}))
    }

    /// `None` if its program fails.
    async fn choose(&mut self, game: &GameView, seat: Seat, round_trip: Duration) -> Outcome<Option<String>> {
        let known = self.chosen.as_ref().and_then(|chosen| chosen.turns().split_last());
        if let Some((turn, _)) = known.filter(|(_, before)| *before == game.turns) {
            return Ok(Some(turn.clone()));
        }
        let most = game.clock.as_ref().map(|clock| {
            clock.control.share(clock.remaining_ms.get(seat.index()).copied().unwrap_or_default(), round_trip)
        });
        let (board, not_before) = (game.board()?, Instant::now() + self.least_time.min(most.unwrap_or(Duration::MAX)));
        match self.contestant.play(&board, most) {
            _ if self.stop.is_raised() => Err(Failure::input("interrupted")),
            Ok(after) => {
                sleep_until(not_before).await;
                let turn = self.chosen.insert(after).turns().last().cloned();
                Ok(turn.inspect(|turn| warn(format_args!("Turn {}: {turn}", game.turns.len() + 1))))
            }
            Err(fault) => {
                warn(format_args!("The bot failed ({}): {}", fault.reason, fault.detail));
                warn(report::evidence(&fault, &board));
                Ok(None)
            }
        }
    }
}

/// The line of results for a game that the bot has left. It plays on even if nobody reads that.
pub fn conclude(game: &GameView) {
    let _ = say(printable(&format!("Game {} against {}: {}", game.id, game.opponents(), game.result())));
}
