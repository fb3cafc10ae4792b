//! Which games and clocks a bot can play. No protocol says, so each board is tried once.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use quadrille_arena::Contestant;
use quadrille_games::{Game, KINDS};

use super::applicant::Applicant;
use super::view::Challenge;
use crate::arena;
use crate::failure::{Failure, Outcome};
use crate::output::{printable, warn};

/// What the trial turn is given. A program that takes longer cannot be hurried.
const TRIAL_TIME: Duration = Duration::from_millis(50);
const MOST_REMEMBERED: usize = 1_000;

pub struct Repertoire<'a> {
    applicant: &'a Applicant,
    /// Games' names, and specs in their standard form. Without any, all are wanted.
    wanted: Vec<String>,
    tried: HashMap<String, Option<Ability>>,
}

#[derive(Clone, Copy)]
struct Ability {
    quickest_turn: Duration,
    /// Whether it can take up a game in the middle.
    resumes: bool,
}

impl Repertoire<'_> {
    /// Fails if the bot starts for none of the games.
    pub fn new<'a>(applicant: &'a Applicant, games: &[String]) -> Outcome<Repertoire<'a>> {
        let named = games.iter().map(|spec| quadrille_games::start(spec)).collect::<Result<Vec<_>, _>>()?;
        let wanted = games.iter().zip(&named).map(|(text, game)| match text.contains(':') {
            true => game.spec(),
            false => game.kind().name().to_owned(),
        });
        let usual = KINDS.iter().filter(|_| games.is_empty()).flat_map(|kind| quadrille_games::start(kind.name()));
        let mut failure = None;
        for game in named.iter().cloned().chain(usual) {
            match arena::ready(&applicant.entrant, &game, &applicant.terms) {
                Ok(_) => return Ok(Repertoire { applicant, wanted: wanted.collect(), tried: HashMap::new() }),
                // That its protocol lacks a game says less than that it does not start.
                Err(why)
                    if failure.is_none() || Contestant::new(&applicant.entrant, &game, &applicant.terms).is_ok() =>
                {
                    failure = Some(why)
                }
                Err(_) => {}
            }
        }
        Err(failure.unwrap_or_else(|| Failure::input("there is no game to play")))
    }

    pub fn suits(&mut self, challenge: &Challenge, round_trip: Duration) -> bool {
        let Some(Ability { quickest_turn, resumes }) = self.ability(&challenge.game) else { return false };
        let has_time = challenge.clock.is_none_or(|clock| clock.share(clock.at_first(), round_trip) >= quickest_turn);
        has_time && (resumes || challenge.live && challenge.clock.is_some())
    }

    fn ability(&mut self, spec: &str) -> Option<Ability> {
        if let Some(&known) = self.tried.get(spec) {
            return known;
        }
        if self.tried.len() >= MOST_REMEMBERED {
            self.tried.clear();
        }
        let is_wanted = |game: &Game| {
            self.wanted.is_empty() || self.wanted.iter().any(|it| *it == game.spec() || it == game.kind().name())
        };
        let ability = quadrille_games::start(spec).ok().filter(is_wanted).and_then(|game| {
            self.try_out(&game).map_err(|why| warn(printable(&format!("Taking no challenges at {spec}: {why}")))).ok()
        });
        self.tried.insert(spec.to_owned(), ability);
        ability
    }

    fn try_out(&self, game: &Game) -> Result<Ability, String> {
        let Applicant { entrant, terms, .. } = self.applicant;
        let mut contestant = Contestant::new(entrant, game, terms).map_err(|error| error.to_string())?;
        contestant.get_ready().map_err(|fault| fault.detail)?;
        let asked = Instant::now();
        contestant.play(game, Some(TRIAL_TIME)).map_err(|fault| fault.detail)?;
        Ok(Ability { quickest_turn: asked.elapsed(), resumes: contestant.follows_takebacks() })
    }
}
