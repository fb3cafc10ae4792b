//! Turns as people and other programs write them.

use quadrille_core::cursor::{Cursor, plain, plain_text};

/// What may stand between a turn's squares. The last is a dash in an encoding that we were not told.
const JOINTS: &str = " \n-/\\,;|\"([{<:>*+=xX@хХ\u{fffd}";
/// Cyrillic letters that look like Latin ones, and those.
const LOOK_ALIKES: [&str; 2] = ["авсеніјкмортѕ", "abcehijkmopts"];

/// Takes a turn in any usual spelling, and gives it in ours. It may still be illegal.
pub(super) fn take_turn(cursor: &mut Cursor) -> Option<String> {
    let mut ahead = *cursor;
    let turn = if ahead.eat("@") { format!("@{}", take_square(&mut ahead)?) } else { take_move(&mut ahead)? };
    // A fourth square is a slip, unless the sign before it parts two whole turns.
    let mut after = ahead;
    let sign = after.take_character().map(plain);
    let runs_on = match sign {
        Some('-' | '/') if after.peek().is_some_and(char::is_alphanumeric) => {
            let next = after;
            take_move(&mut after).is_none()
                || after.since(next).contains(|c: char| c.is_whitespace() || ",;|".contains(c))
        }
        next => next.is_some_and(|next| next.is_ascii_digit()),
    };
    (!runs_on).then(|| *cursor = ahead).map(|()| turn)
}

fn take_move(cursor: &mut Cursor) -> Option<String> {
    // Chess players put the queen's letter first.
    let from = take_square(cursor).or_else(|| cursor.eat("Q").then(|| take_square(cursor))?)?;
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
    if let Some((_, closing)) = "([{<".chars().zip([")", "]", "}", ">"]).find(|(sign, _)| second_joint.contains(*sign))
    {
        cursor.skip_spaces();
        cursor.eat(closing).then_some(())?;
    }
    (!starts_next).then(|| format!("{from}-{to}/{arrow}"))
}

/// What stands between two squares: its signs, or one space if it is only white space.
fn take_joint(cursor: &mut Cursor) -> Option<String> {
    let joint = plain_text(cursor.take_while(|character| JOINTS.contains(character)));
    let signs = joint.replace([' ', '\n'], "");
    // PlayStrategy drops the arrow like a pawn.
    cursor.eat("P@");
    (signs.len() <= 3 && joint.matches('\n').count() <= 1)
        .then(|| if signs.is_empty() && !joint.is_empty() { " ".to_owned() } else { signs })
}

fn take_square(cursor: &mut Cursor) -> Option<String> {
    let mut ahead = *cursor;
    let letter = plain(ahead.take_character()?).to_lowercase().next()?;
    let mut twins = LOOK_ALIKES[0].chars().zip(LOOK_ALIKES[1].chars());
    let column = if letter.is_ascii_lowercase() { letter } else { twins.find(|twin| twin.0 == letter)?.1 };
    let row = plain_text(ahead.take_digits());
    (1..=2).contains(&row.len()).then(|| {
        *cursor = ahead;
        format!("{column}{row}")
    })
}

/// Takes what was meant for a turn but is none, such as `d1-d7` or `d1-d/g7`.
pub(super) fn take_slip(cursor: &mut Cursor) -> bool {
    const LONGEST: usize = 24;
    let mut ahead = Cursor::new(&cursor.rest[..cursor.rest.floor_char_boundary(LONGEST)]);
    let word = ahead.take_while(|character| character.is_alphanumeric() || "-/".contains(character));
    let is_short = word.split(|letter: char| !letter.is_alphabetic()).all(|letters| letters.chars().count() <= 2);
    let is_square = |(at, _): &(usize, char)| take_square(&mut Cursor::new(&word[*at..])).is_some();
    let found = is_short && word.char_indices().filter(is_square).count() > 1;
    if found {
        cursor.take(word.len());
    }
    found
}
