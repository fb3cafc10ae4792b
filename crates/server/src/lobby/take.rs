//! From a challenge to its game.

use quadrille_api::game::{Event, Occupant, Setup, Table};

use super::blocks::expect_unbarred;
use super::challenge::{Challenge, ChallengeState, closing, find, like};
use super::refusal::LobbyRefusal;
use super::sight::{Seen, seen};
use crate::app::App;
use crate::error::{ApiResult, Busy, Code, require};
use crate::game::wake_computers;
use crate::person::{Person, key_of};
use crate::secrets::{new_id, random_number};
use crate::storage::StorageError;
use crate::streams::{beginning, unless_gone};

/// Of the computers in the seats beyond two.
const EXTRA_LEVEL: u8 = 5;
const MOST_ATTEMPTS: usize = 64;

/// Gives the game, which is the same each time for the person who got it.
pub(super) async fn accept(app: &App, taker: &Person, id: &str, watch: bool) -> ApiResult<String> {
    for _ in 0..MOST_ATTEMPTS {
        let challenge = find(app, &taker.id, id).await?;
        require(challenge.by.person.id != taker.id, Code::OwnChallenge)?;
        if let Some(game) = challenge.game_id {
            return Ok(game);
        }
        require(challenge.state != ChallengeState::Taken, Code::ChallengeTaken)?;
        require(challenge.state == ChallengeState::Open, LobbyRefusal::NoChallenge)?;
        require(challenge.to.is_some() || !app.config.no_public_list, Code::ListOff)?;
        require(challenge.bots || !taker.bot, Code::PeopleOnly)?;
        expect_unbarred(app, &taker.id).await?;
        if let Some(game) = take(app, &challenge, &taker.id, watch, None).await? {
            return Ok(game);
        }
    }
    Err(Busy::Changes.into())
}

/// Pairs a stored challenge with a like one, if there is any, and gives it as it then is.
///
/// Each looks only after its own is stored, so of two who ask at once at least one finds the other.
pub(super) async fn pair(app: &App, mut own: Challenge) -> ApiResult<Challenge> {
    for _ in 0..MOST_ATTEMPTS {
        let other = if own.state == ChallengeState::Open { like(app, &own).await? } else { None };
        let Some(other) = other else { return Ok(own) };
        // Its maker may have deleted themselves just now.
        unless_gone(take(app, &other, &own.by.person.id, own.watch, Some(&own.id)).await)?;
        own = find(app, &own.by.person.id, &own.id).await?;
    }
    Err(Busy::Changes.into())
}

/// Begins the game and closes the challenge, with the taker's `own` if there is one. `None` if either was closed already.
async fn take(app: &App, it: &Challenge, taker: &str, watch: bool, own: Option<&str>) -> ApiResult<Option<String>> {
    let (maker, terms, game) = (it.by.person.id.as_str(), &it.terms, new_id());
    if terms.computers > 0 {
        app.engines.admit()?;
    }
    let people = <[Seen; 2]>::from(tokio::try_join!(seen(app, taker, maker), seen(app, maker, taker))?);
    let shown = it.watch && watch && !people.iter().any(|person| person.sheltered);
    let seats = seats_by_lot(people, terms.computers);
    let paired = Setup::paired(terms.game.clone(), seats, terms.clock, app.play_time.now().await?);
    let setup = Setup { rated: terms.rated, shown, hints: !terms.rated, ..paired };

    let mut append = beginning::<Table>(&game, Event::Created(Box::new(setup)))?;
    let mut closed = Vec::from_iter([(it.id.as_str(), taker)].into_iter().chain(own.map(|own| (own, maker))));
    // Two who reach for each other lock the rows in the same order.
    closed.sort_unstable();
    let close = |(id, taker)| closing(id, ChallengeState::Taken, Some((taker, &game)));
    append.statements.extend(closed.into_iter().map(close));
    match app.games.append(vec![append]).await {
        Err(StorageError::Conflict) => return Ok(None),
        stored => stored?,
    }
    if terms.computers > 0 {
        wake_computers(app, &game);
    }
    if !it.live {
        crate::push::taken(app, maker, &game);
    }
    Ok(Some(game))
}

fn seats_by_lot(people: [Seen; 2], computers: usize) -> Vec<Occupant> {
    let mut seats = vec![Occupant::Engine { level: EXTRA_LEVEL }; computers];
    for Seen { id, name, bot, .. } in people {
        let place = random_number() % (seats.len() as u64 + 1);
        seats.insert(place as usize, Occupant::Human { key: key_of(&id), name, bot });
    }
    seats
}
