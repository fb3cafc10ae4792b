//! Steps as people write them.

use quadrille_core::cursor::Cursor;

/// The arrows of each step, thin and thick.
const ARROWS: [&str; 8] = ["↑⬆⇑", "↗⬈⇗", "→➡⇒⮕", "↘⬊⇘", "↓⬇⇓", "↙⬋⇙", "←⬅⇐", "↖⬉⇖"];
/// The names of each step. A name comes after any longer one that starts like it.
const DIRECTIONS: [(char, &[&str]); 8] = [
    ('1', &["north-east", "northeast", "up-right", "ne"]),
    ('3', &["south-east", "southeast", "down-right", "se"]),
    ('5', &["south-west", "southwest", "down-left", "sw"]),
    ('7', &["north-west", "northwest", "up-left", "nw"]),
    ('0', &["north", "up", "n"]),
    ('2', &["east", "right", "e"]),
    ('4', &["south", "down", "s"]),
    ('6', &["west", "left", "w"]),
];

/// Takes a turn written as arrows or points of the compass, such as `→↗` or `E-NE`, and gives its digits.
pub(super) fn take_steps(cursor: &mut Cursor) -> Option<String> {
    let (mut ahead, mut steps) = (*cursor, String::new());
    let mut end = ahead;
    while let Some(step) = take_step(&mut ahead) {
        steps.push(step);
        end = ahead;
        // The sign for a dash would also match an arrow to the right.
        if ahead.rest.starts_with(['-', '–', '+']) {
            ahead.take_character();
        }
    }
    // As `e-mail` is.
    let is_word = end.rest.len() > ahead.rest.len()
        && [*cursor, ahead].iter().all(|it| it.peek().is_some_and(char::is_alphabetic));
    (!steps.is_empty() && !is_word).then(|| {
        *cursor = end;
        steps
    })
}

fn take_step(cursor: &mut Cursor) -> Option<char> {
    let next = cursor.rest.chars().next()?;
    if let Some((_, digit)) = ARROWS.iter().zip('0'..).find(|(arrows, _)| arrows.contains(next)) {
        cursor.take_character();
        cursor.take_while(|character| "\u{fe0e}\u{fe0f}".contains(character));
        return Some(digit);
    }
    let mut names = DIRECTIONS.iter().flat_map(|(digit, names)| names.iter().map(move |name| (*digit, name)));
    names.find_map(|(digit, name)| {
        let goes_on = |next: char| next.is_alphanumeric() || "'’".contains(next);
        cursor.take_if(|ahead| ahead.eat(name) && !ahead.peek().is_some_and(goes_on)).then_some(digit)
    })
}
