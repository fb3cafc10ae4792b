//! `quadrille connect`: a player of a match, on a server.
//!
//! Each [`Source`] of games has a file that takes a place there, and hands its games to a [`Bot`](bot::Bot).

mod applicant;
mod bot;
mod challenges;
mod client;
mod feed;
mod identity;
mod link;
mod repertoire;
mod room;
mod seat;
mod token;
mod view;
mod wire;

use std::time::Duration;

use clap::Args;
use quadrille_arena::{Entrant, Terms, leaving_no_strays};

use crate::arguments::milliseconds;
use crate::failure::{Failure, Outcome};
use crate::interrupt;
use applicant::Applicant;
use client::Client;
use link::{Link, Source};
use wire::Wire;

pub const EXAMPLES: &str = "\
Examples:
  quadrille connect https://play.example.org 'ugi:python bot.py' --name \"Ala's bot\"
  quadrille connect http://192.168.1.20:7341/r/K7M2QX 'ugi:python bot.py' --name \"Ala's bot\"
  quadrille connect https://play.example.org/g/k3v9q2m8x7ht engine:5";

#[derive(Args)]
pub struct Arguments {
    /// A server's address, to take its challenges; or the link of a room, or of a game that has an open seat
    url: String,
    /// As in a match
    player: Entrant,
    /// What others see [default: the player's name, or its file's]
    #[arg(long)]
    name: Option<String>,
    /// Take challenges only at this game, or with options only on this board; repeatable [default: all that it can play]
    #[arg(long = "game", value_name = "GAME")]
    games: Vec<String>,
    /// Time for each turn; less where the game's clock calls for that
    #[arg(long, value_name = "MS", default_value = "1000", value_parser = milliseconds)]
    time: Duration,
    /// How late an answer may be before the program is started again [default: 10000]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    margin: Option<Duration>,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        // Not read by clap, which would repeat a private link's key in its message.
        let Link { address, source } = self.url.parse().map_err(Failure::usage)?;
        if source != Source::Challenges && !self.games.is_empty() {
            return Err(Failure::usage("--game chooses among a server's challenges, and a link has its own game"));
        }
        let mut terms = Terms::friendly(self.time);
        (terms.margin, terms.stop) = (self.margin.unwrap_or(terms.margin), interrupt::as_stop()?);
        let applicant = Applicant { entrant: self.player, name: self.name, terms };
        let (mut client, stop) = (Client::new(Wire::new(address)), &applicant.terms.stop);
        // The bot thinks on this thread, while the other keeps its sockets alive.
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let play = async {
            match &source {
                Source::Game(id) => interrupt::unless_raised(stop, seat::take(&mut client, &applicant, id)).await,
                Source::Room(name) => room::attend(&mut client, &applicant, name).await,
                Source::Challenges => challenges::take(&mut client, &applicant, &self.games).await,
            }
        };
        let outcome = leaving_no_strays(|| runtime.block_on(play));
        runtime.shutdown_background();
        outcome.map_err(|failure| match stop.is_raised() {
            true => Failure::input("interrupted; the same command takes the bot's place again"),
            false => failure,
        })
    }
}
