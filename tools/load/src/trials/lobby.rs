//! Many people seeking and playing rated games at once.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::aside;
use super::glicko::Rating;
use crate::client::PATIENCE;
use crate::crowd::seeker::{Diary, Seeker, Square};
use crate::crowd::table::{SPECS, text};
use crate::{Client, Report, Stage, Store, Target};

/// The two solve for the volatility by different methods. One game more or less moves a rating a thousand times as far.
const TOLERANCE: f64 = 0.001;

/// The size of a lobby trial.
#[derive(Clone, Copy)]
pub struct Seeking {
    /// How many seek and play.
    pub people: usize,
    /// How long a turn is thought about.
    pub period: Duration,
    /// How long they go on, not counting the outages.
    pub time: Duration,
    /// How often a server gets `kill -9` meanwhile.
    pub kills: u32,
}

/// On PostgreSQL there are two servers, which are killed in turn. Restarted servers are then held to what people were told.
pub async fn lobby(stage: &Stage, Seeking { people, period, time, kills }: Seeking) -> Result<Report> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let count = if matches!(stage.store, Store::Postgres(_)) { 2 } else { 1 };
    let mut servers = (0..count).map(|_| stage.serve()).collect::<Result<Vec<_>>>()?;
    let (mut report, mut random, mut client) = (Report::default(), Rng::with_seed(17), Client::new(&servers[0].target));
    let mut tokens = Vec::new();
    for number in 0..people {
        let person = client.call("POST", "/api/people", "", &json!({"name": format!("P{number}")})).await?;
        tokens.push(text(&person.success()?["token"])?);
    }
    let (closing, figures, diary) = Default::default();
    let targets = servers.iter().map(|server| server.target.clone()).collect();
    let square = Arc::new(Square { targets, period, closing, figures, diary });
    let seekers = tokens.iter().enumerate().map(|(number, token)| Seeker::new(&square, number, token.clone()).run());
    let (seekers, started) = (JoinSet::from_iter(seekers), Instant::now());
    for kill in 0..=kills {
        let (ended, since) = (square.diary.lock().ended.len(), Instant::now());
        sleep(time / (kills + 1)).await;
        while square.diary.lock().ended.len() == ended && since.elapsed() < PATIENCE {
            sleep(period).await;
        }
        report.require(square.diary.lock().ended.len() > ended, "for a minute no game ended");
        if kill < kills {
            let server = &mut servers[kill as usize % count];
            aside(|| server.kill())?;
            sleep(Duration::from_millis(random.u64(..500))).await;
            aside(|| server.start())?;
        }
    }
    square.closing.store(true, Relaxed);
    let endings = seekers.join_all().await;
    report.faults.extend(endings.into_iter().filter_map(|ending| Some(format!("{:#}", ending.err()?))));

    let (diary, figures) = (std::mem::take(&mut *square.diary.lock()), std::mem::take(&mut *square.figures.lock()));
    let (games, races, took) = (diary.ended.len(), diary.lost_races, started.elapsed());
    report.note(format!("{people} people, {count} servers, {kills} kills: {games} rated games in {took:.0?}"));
    report.note(format!("searches for an opponent: {}; {races} found a challenge gone", diary.searches));
    report.note(format!("turns: {}", figures.answered));
    report.note(format!("requests repeated: {:?}", figures.repeated));
    let last = &mut servers[count - 1];
    aside(|| last.start())?;
    // Asking for ratings enters the results that are still due, so nothing is written after the second check.
    check_ratings(&diary, &last.target, &tokens, &mut report).await?;
    check_challenges(&diary, &last.target, &tokens, &mut report).await?;
    Ok(report)
}

/// A challenge that is taken twice gives its maker a game that they never hear of.
async fn check_challenges(diary: &Diary, target: &Target, tokens: &[String], report: &mut Report) -> Result<()> {
    for (id, takers) in &diary.takers {
        report.require(takers.len() == 1, format!("challenge {id} was taken by {} people", takers.len()));
    }
    let mut told = vec![BTreeSet::new(); tokens.len()];
    for (id, played) in &diary.games {
        let is_pair = matches!(played.players[..], [one, other] if one.0 != other.0 && one.1 != other.1);
        report.require(is_pair, format!("game {id} was given to {:?}, as person and seat", played.players));
        for &(person, _) in &played.players {
            told[person].insert(id.clone());
        }
    }
    let mut client = Client::new(target);
    for (person, token) in tokens.iter().enumerate() {
        let (mut stored, mut after) = (BTreeSet::new(), Some(String::new()));
        while let Some(more) = after {
            let page = client.call("GET", &format!("/api/me/games?limit=200{more}"), token, &Value::Null).await?;
            let page = page.success()?;
            stored.extend(page["games"].as_array().context("no games")?.iter().flat_map(|game| text(&game["id"])));
            after = page["next"].as_str().map(|next| format!("&after={next}"));
        }
        let odd = Vec::from_iter(stored.symmetric_difference(&told[person]));
        report.require(odd.is_empty(), format!("person {person} has, or was told of, but not both: {odd:?}"));
    }
    Ok(())
}

/// The replay takes the results and their order from what the players saw.
async fn check_ratings(diary: &Diary, target: &Target, tokens: &[String], report: &mut Report) -> Result<()> {
    let mut replayed: HashMap<(usize, &str), Rating> = HashMap::new();
    for played in diary.ended.iter().map(|id| &diary.games[id]).filter(|it| it.status["reason"] != "called-off") {
        let [one, other] = played.players[..] else { continue };
        let [first, second] = [one, other].map(|(person, _)| *replayed.entry((person, &played.game)).or_default());
        let score = played.status["winner"].as_u64().map_or(0.5, |winner| f64::from(winner == one.1));
        replayed.insert((one.0, &played.game), first.after(second, score));
        replayed.insert((other.0, &played.game), second.after(first, 1.0 - score));
    }
    let (mut client, mut furthest) = (Client::new(target), 0.0_f64);
    for (person, token) in tokens.iter().enumerate() {
        let ratings = &client.call("GET", "/api/me", token, &Value::Null).await?.success()?["ratings"];
        for (game, stored) in SPECS.map(|game| (game, &ratings[game])) {
            let Some(&Rating { rating, deviation, games, .. }) = replayed.get(&(person, game)) else {
                report.require(stored.is_null(), format!("person {person} has {stored} at {game}, without a game"));
                continue;
            };
            let off = |field: &str, wanted: f64| stored[field].as_f64().map_or(f64::INFINITY, |it| (it - wanted).abs());
            let distance = off("rating", rating).max(off("deviation", deviation));
            furthest = furthest.max(distance);
            let fault =
                format!("person {person} has {stored}; the replay gives {rating} ± {deviation} in {games} games");
            report.require(distance <= TOLERANCE && stored["games"] == games, fault);
        }
    }
    report.note(format!("{} ratings, at most {furthest:.1e} from the replay", replayed.len()));
    Ok(())
}
