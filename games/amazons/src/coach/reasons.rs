//! What is wrong with a turn of Amazons: the most concrete fault that the position shows.

use quadrille_core::{Count, Game, Lapse, Message, Seat};

use super::room::{freedom, shut_in, territory_lead};
use super::{amazons, quick_limits};
use crate::rules::Square;
use crate::texts::TEXTS;

/// An amazon with no more moves than this is in danger.
const CRAMPED: usize = 3;

pub(super) fn explain(lapse: &Lapse) -> Option<Message> {
    wastes_turns(lapse)
        .or_else(|| gets_shut_in(lapse))
        .or_else(|| loses_the_count(lapse))
        .or_else(|| spares_an_amazon(lapse))
        .or_else(|| loses_room(lapse))
}

fn exact_count(game: &Game) -> Option<Count> {
    game.count(&quick_limits()).filter(|count| count.exact)
}

fn wastes_turns(lapse: &Lapse) -> Option<Message> {
    let turns_left = |game| Some(exact_count(game)?.moves[lapse.seat.index()]);
    let wasted = turns_left(lapse.before)?.checked_sub(turns_left(lapse.played.game)? + 1)?;
    (wasted > 0).then(|| TEXTS.say("why-wastes").with("count", wasted))
}

/// The amazon with the least room that is shut in `now`, unless one would have had as little `otherwise`.
fn newly_shut_in(before: &Game, now: &Game, otherwise: &Game, seat: Seat) -> Option<(Square, usize)> {
    let [before, now, otherwise] = [before, now, otherwise].map(|game| shut_in(amazons(game), seat));
    let tightest_new = |cells: &[(Square, usize)]| {
        let new = cells.iter().filter(|cell| before.iter().all(|known| known.0 != cell.0));
        new.copied().min_by_key(|&(_, room)| room).filter(|_| cells.len() > before.len())
    };
    tightest_new(&now).filter(|&(_, room)| tightest_new(&otherwise).is_none_or(|(_, other)| room < other))
}

fn gets_shut_in(&Lapse { seat, before, played, better }: &Lapse) -> Option<Message> {
    let say = |(square, room): (Square, usize), [some_room, no_room]: [&str; 2]| {
        TEXTS.say(if room > 0 { some_room } else { no_room }).with("square", square).with("count", room)
    };
    if let Some(cell) = newly_shut_in(before, played.game, better.game, seat) {
        return Some(say(cell, ["why-shuts-in", "why-smothers"]));
    }
    let cell = newly_shut_in(played.game, &played.after(1), &better.after(1), seat)?;
    Some(say(cell, ["why-lets-shut-in", "why-lets-smother"]).with("turn", played.line.first()?.as_str()))
}

fn loses_the_count(&Lapse { seat, played, .. }: &Lapse) -> Option<Message> {
    let count = (0..=played.line.len().min(3)).find_map(|turns| exact_count(&played.after(turns)))?;
    let winner = count.winner.filter(|&winner| winner != seat)?;
    let (own, other) = (count.moves[seat.index()], count.moves[winner.index()]);
    let key = if own == other { "why-loses-tie" } else { "why-loses-count" };
    (own > 0).then(|| TEXTS.say(key).with("own", own).with("other", other))
}

fn spares_an_amazon(&Lapse { seat, before, played, better }: &Lapse) -> Option<Message> {
    let mut rivals = (0..before.seats()).map(Seat::from_index).filter(|&rival| rival != seat);
    let (square, _) = rivals.find_map(|rival| newly_shut_in(before, better.game, played.game, rival))?;
    Some(TEXTS.say("why-misses-shut-in").with("square", square))
}

fn loses_room(&Lapse { seat, played, better, .. }: &Lapse) -> Option<Message> {
    let reply = played.line.first()?.as_str();
    let turns = better.line.len().min(1);
    let (got, hoped) = (played.after(turns), better.after(turns));
    let squares = territory_lead(amazons(&hoped), seat) - territory_lead(amazons(&got), seat);
    let (free, freer) = (freedom(amazons(&got), seat), freedom(amazons(&hoped), seat));
    let is_cramped = |&&(square, moves): &&(Square, usize)| {
        (1..=CRAMPED).contains(&moves) && freer.iter().any(|other| other.0 == square && other.1 > moves + CRAMPED)
    };
    let total = |amazons: &[(Square, usize)]| amazons.iter().map(|&(_, moves)| moves as i32).sum::<i32>();
    let message = match (free.iter().find(is_cramped), total(&freer) - total(&free)) {
        (Some(&(square, moves)), _) => TEXTS.say("why-cramps").with("square", square).with("count", moves),
        _ if squares > 0 => TEXTS.say("why-gives-territory").with("count", squares),
        (_, moves @ 3..) => TEXTS.say("why-loses-freedom").with("count", moves),
        _ => return None,
    };
    Some(message.with("turn", reply))
}
