//! What is wrong with a soccer turn: the most concrete fault that the position shows.

use quadrille_core::{Effort, Game, Lapse, Message, Outlook, Reason, Seat, Shape};

use super::foresight::foresee;
use super::{progress, soccer};
use crate::texts::TEXTS;

/// The turns of an expected line that are trusted enough to be talked about.
const TRUSTED_TURNS: usize = 5;

pub(super) fn explain(lapse: &Lapse) -> Option<Message> {
    concedes(lapse).or_else(|| allows_a_win(lapse)).or_else(|| misses_a_win(lapse)).or_else(|| loses_ground(lapse))
}

fn goals(game: &Game, seat: Seat) -> u32 {
    game.status().score.map_or(0, |score| score[seat.index()])
}

fn concedes(&Lapse { seat, before, played, better }: &Lapse) -> Option<Message> {
    let opponent = seat.opponent();
    if goals(played.game, opponent) > goals(before, opponent) || played.game.status().reason == Some(Reason::Stuck) {
        // After a goal that is not the last, only the drawing shows where the ball went.
        let (scene, height) = (played.game.scene(), soccer(before).size().1 as f32);
        let ground =
            scene.shapes.iter().find_map(|shape| if let Shape::Ground { at, .. } = shape { Some(at[1]) } else { None });
        let on_pitch = (0.0..=height).contains(&(scene.last_turn.last()?.at[1] - ground?));
        return Some(TEXTS.say(if on_pitch { "why-stuck" } else { "why-own-goal" }));
    }
    let shot = |game: &Game| soccer(game).scoring_turn(opponent).filter(|_| game.status().to_move == Some(opponent));
    let turn = shot(played.game).filter(|_| shot(better.game).is_none())?;
    Some(TEXTS.say("why-lets-score").with("turn", turn))
}

fn allows_a_win(lapse: &Lapse) -> Option<Message> {
    let foresight = foresee(lapse.played.game, Effort::Showing);
    let (_, turns) = foresight.win.filter(|&(winner, _)| winner != lapse.seat)?;
    let mut game = lapse.played.game.clone();
    let mut last_mover = None;
    while let Some(turn) =
        Some(foresee(&game, Effort::Showing)).filter(|next| next.win.is_some()).and_then(|next| next.turn)
    {
        last_mover = game.status().to_move;
        game = game.after(&turn);
    }
    let message = match game.status().over && last_mover == Some(lapse.seat) {
        true => TEXTS.say("why-lets-trap"),
        false => TEXTS.say("why-lets-score-soon").with("count", turns),
    };
    Some(message.with("turn", foresight.turn?))
}

fn misses_a_win(&Lapse { seat, before, played, better }: &Lapse) -> Option<Message> {
    if goals(better.game, seat) > goals(played.game, seat) {
        return Some(TEXTS.say("why-misses-goal"));
    }
    let (_, turns) = foresee(before, Effort::Showing).win.filter(|&(winner, _)| winner == seat)?;
    Some(TEXTS.say("why-misses-win").with("count", turns))
}

fn loses_ground(&Lapse { seat, before, played, better }: &Lapse) -> Option<Message> {
    let reply = played.line.first()?.as_str();
    let walls_off = |turns| {
        let walled = |game: &Game| soccer(game).is_walled_off(seat);
        !walled(before) && walled(&played.after(turns)) && !walled(&better.after(turns))
    };
    let rows_lost = |turns: usize| {
        let comparable = |outlook: Outlook| {
            Some(outlook.after(turns))
                .filter(|game| outlook.line.len() >= turns && game.status().score == before.status().score)
        };
        Some(progress(&comparable(better)?, seat) - progress(&comparable(played)?, seat))
    };
    let choices =
        |game: &Game| game.overlay().iter().filter(|shape| matches!(shape, Shape::Reach { .. })).count() as i32;
    let candidates = [
        ("why-gives-ground", rows_lost(1), 2),
        ("why-falls-short", rows_lost(0), 2),
        ("why-loses-ground-later", rows_lost(3), 2),
        ("why-gives-bounces", Some(choices(played.game) - choices(better.game)), 4),
        ("why-loses-ground-later", rows_lost(TRUSTED_TURNS), 2),
        ("why-gives-ground", rows_lost(1), 1),
        ("why-falls-short", rows_lost(0), 1),
    ];
    if walls_off(0) {
        return Some(TEXTS.say("why-walls-off"));
    } else if walls_off(TRUSTED_TURNS) {
        return Some(TEXTS.say("why-lets-wall-off").with("turn", reply));
    }
    let (key, count, _) = candidates.into_iter().find(|&(_, count, least)| count >= Some(least))?;
    Some(TEXTS.say(key).with("count", count?).with("turn", reply))
}
