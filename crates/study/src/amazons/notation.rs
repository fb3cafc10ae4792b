//! Turns as people and other programs write them.

use quadrille_amazons::{Amazons, Square, Step};
use quadrille_games::{Game, Rules};

use crate::read::cursor::{Cursor, plain, plain_text};

/// Takes a turn in any usual spelling, and gives it in ours. It may still be illegal.
pub(crate) fn take_turn(cursor: &mut Cursor) -> Option<String> {
    let mut ahead = *cursor;
    let turn = if ahead.eat("@") { format!("@{}", take_square(&mut ahead)?) } else { take_move(&mut ahead)? };
    let runs_on = ahead.peek().is_some_and(|next| next.is_ascii_digit() || next == '/' || next == '-');
    (!runs_on).then(|| {
        *cursor = ahead;
        turn
    })
}

fn take_move(cursor: &mut Cursor) -> Option<String> {
    let from = take_square(cursor)?;
    let first_joint = take_joint(cursor)?;
    let to = take_square(cursor)?;
    let second_joint = take_joint(cursor)?;
    let mut arrow = take_square(cursor)?;
    if arrow == to {
        // UCI names the arrow's flight as a second move.
        let mut ahead = *cursor;
        if let Some(landing) = take_joint(&mut ahead).filter(|joint| joint != " ").and(take_square(&mut ahead)) {
            (arrow, *cursor) = (landing, ahead);
        }
    }
    // In "d1-d7 g10-g8/f8" the arrow is missing, and g10 belongs to the next turn.
    let starts_next = second_joint == " " && first_joint != " " && take_square(&mut { *cursor }).is_some();
    if second_joint.contains('(') {
        cursor.skip_spaces();
        cursor.eat(")").then_some(())?;
    }
    (!starts_next).then(|| format!("{from}-{to}/{arrow}"))
}

/// What stands between two squares: its signs, or one space if it is only white space.
fn take_joint(cursor: &mut Cursor) -> Option<String> {
    let joint = plain_text(cursor.take_while(|character| " \n-/,(:>xX@хХ".contains(character)));
    let signs = joint.replace([' ', '\n'], "");
    // PlayStrategy drops the arrow like a pawn.
    cursor.eat("P@");
    (signs.len() <= 3 && joint.matches('\n').count() <= 1)
        .then(|| if signs.is_empty() && !joint.is_empty() { " ".to_owned() } else { signs })
}

fn take_square(cursor: &mut Cursor) -> Option<String> {
    let mut ahead = *cursor;
    let column = match plain(ahead.take_character()?) {
        // A Cyrillic keyboard has letters that look the same.
        'а' | 'А' => 'a',
        'с' | 'С' => 'c',
        'е' | 'Е' => 'e',
        'і' | 'І' => 'i',
        letter => letter.to_ascii_lowercase(),
    };
    let row = plain_text(ahead.take_while(|character| character.is_ascii_digit()));
    (column.is_ascii_lowercase() && (1..=2).contains(&row.len())).then(|| {
        *cursor = ahead;
        format!("{column}{row}")
    })
}

/// Whether this is a legal move such as `d1-d7`, still without its arrow.
pub(crate) fn begins_turn(game: &Game, steps: &str) -> bool {
    let squares = steps.split_once('-').and_then(|(from, to)| Square::from_name(from).zip(Square::from_name(to)));
    game.position::<Amazons>().cloned().zip(squares).is_some_and(|(mut position, (from, to))| {
        position.step(Step::Pick(from)).and_then(|_| position.step(Step::Move(to))).is_ok()
    })
}

/// Takes a Chinese contest's `#[AM][first][second][result][time and place][event];` and gives it as tags.
pub(crate) fn take_contest_header(cursor: &mut Cursor) -> Vec<(&'static str, String)> {
    cursor.take_while(|character| character != ']');
    cursor.eat("]");
    let mut names = ["White", "Black", "Result", "Site", "Event"].into_iter();
    let (mut tags, mut remarks) = (Vec::new(), Vec::new());
    loop {
        cursor.skip_spaces();
        if !cursor.eat("[") {
            break;
        }
        let value = cursor.take_while(|character| character != ']' && character != '\n').trim();
        cursor.eat("]");
        match (names.next(), value) {
            (Some("Result"), "先手胜") => tags.push(("Result", "1-0".to_owned())),
            (Some("Result"), "后手胜") => tags.push(("Result", "0-1".to_owned())),
            (Some("Result") | None, _) => remarks.push(value),
            (Some(name), _) => tags.push((name, value.to_owned())),
        }
    }
    let is_remark = |character| character != ';' && character != '\n';
    remarks.push(cursor.take_while(is_remark).trim());
    cursor.eat(";");
    remarks.retain(|remark| !remark.is_empty());
    tags.extend((!remarks.is_empty()).then(|| ("Remark", remarks.join(" / "))));
    tags
}
