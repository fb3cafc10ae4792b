//! Botzone's records: a bot's input in its two forms, and the site's log of a match.
//!
//! Botzone counts rows from the top and its first player starts there. Ours counts them from the bottom and starts
//! there, so its `y` is our row less one.

use quadrille_core::cursor::{Cursor, plain_text};
use quadrille_core::transcript::{Builder, Ending, Heading, ReadError, Transcript};
use quadrille_core::{Game, Reason, Seat};
use serde_json::Value;

use super::{illegal, start};
use crate::{Square, TEXTS};

pub(crate) const SPEC: &str = "amazons:size=8x8";
pub(crate) const FIELDS: [&str; 6] = ["x0", "y0", "x1", "y1", "x2", "y2"];

/// From, to and arrow, each as `x y`.
type Move = [i64; 6];
/// Stands for the opponent's turn before the first.
const NO_MOVE: Move = [-1; 6];

fn new_game() -> Game {
    start(SPEC).expect("that size exists")
}

/// The turn that six coordinates spell.
pub(crate) fn spell(mut numbers: impl Iterator<Item = Option<usize>>) -> Option<String> {
    let mut square = || Square::new(numbers.next()??, numbers.next()??);
    Some(format!("{}-{}/{}", square()?, square()?, square()?))
}

fn turn(played: Move) -> Option<String> {
    spell(played.into_iter().map(|number| (0..8).contains(&number).then_some(number as usize)))
}

fn play(builder: &mut Builder, played: Move, line: usize) -> Result<(), ReadError> {
    let typed = played.map(|number| number.to_string()).join(" ");
    match turn(played) {
        Some(turn) => builder.play(&turn, &typed, line),
        None if played == NO_MOVE && builder.plies() == 0 => Ok(()),
        None => Err(builder.fault(line, illegal(&typed, TEXTS.say("record-no-points")))),
    }
}

/// Takes a line of just so many small numbers, and any blank lines after it.
fn take_numbers<const COUNT: usize>(cursor: &mut Cursor) -> Option<[i64; COUNT]> {
    let mut ahead = *cursor;
    let mut numbers = [0; COUNT];
    for number in &mut numbers {
        ahead.skip_spaces();
        let text = ahead.take_while(|character| character.is_ascii_digit() || character == '-');
        *number = Some(text).filter(|text| text.len() <= 3).and_then(|text| plain_text(text).parse().ok())?;
    }
    let ends_line = ahead.skip_blanks() > 0 || ahead.rest.is_empty();
    ends_line.then(|| *cursor = ahead).map(|()| numbers)
}

/// Whether a bot's input in the simple form starts here. Six small numbers may also be another game's turns, so the rules
/// must agree; and one line of them is enough only `alone`, where no list can be going on.
pub(super) fn starts(mut cursor: Cursor, alone: bool) -> bool {
    let rounds = take_numbers::<1>(&mut cursor);
    let Some(first) = take_numbers::<6>(&mut cursor) else { return false };
    let are_legal = |moves: &[Move]| {
        let mut game = new_game();
        moves.iter().all(|&played| turn(played).is_some_and(|turn| game.play(&turn).is_ok()))
    };
    first == NO_MOVE
        || match take_numbers::<6>(&mut cursor) {
            Some(second) => are_legal(&[first, second]) || alone && rounds > Some([1]) && are_legal(&[first]),
            None => alone && rounds == Some([1]) && are_legal(&[first]),
        }
}

/// Reads `n`, and then `2n − 1` lines of six numbers.
pub(super) fn read(cursor: &mut Cursor) -> Result<Transcript, ReadError> {
    let first_line = cursor.line;
    let rounds = take_numbers::<1>(cursor);
    let mut builder = Builder::new(new_game());
    let (mut outcome, mut lines) = (Ok(()), 0);
    loop {
        let (line, mut ahead) = (cursor.line, *cursor);
        let Some(played) = take_numbers(&mut ahead).filter(|&played| played != NO_MOVE || lines == 0) else { break };
        outcome = outcome.and_then(|()| play(&mut builder, played, line));
        (*cursor, lines) = (ahead, lines + 1);
    }
    outcome?;
    let mut heading = Heading::default();
    if let Some([rounds]) = rounds.filter(|[rounds]| 2 * rounds - 1 != lines) {
        let reason = TEXTS.say("record-botzone-count").with("expected", 2 * rounds - 1).with("found", lines);
        if lines < 2 * rounds - 1 {
            // What cut it short belongs to this game, and must not be read as another.
            while !cursor.rest.is_empty() && !starts(*cursor, false) {
                cursor.take_line();
                if cursor.skip_blanks() > 1 {
                    break;
                }
            }
            return Err(ReadError::at(first_line, reason));
        }
        heading.notes.push(reason);
    }
    builder.finish(heading, first_line)
}

/// Whether it is a bot's input, a match with its log, the log alone, or one entry of it.
pub(super) fn is_json(json: &Value) -> bool {
    json["requests"].is_array() || json["log"].is_array() || json.is_array() || is_log_entry(json)
}

pub(super) fn is_log_entry(object: &Value) -> bool {
    ["output", "response", "0", "1"].iter().any(|key| object.get(key).is_some())
}

fn move_in(value: &Value) -> Option<Move> {
    match value {
        // A bot of the simple form answers with a line of text.
        Value::String(text) => take_numbers(&mut Cursor::new(text.trim())),
        _ => FIELDS.iter().map(|key| value[key].as_i64()).collect::<Option<Vec<_>>>()?.try_into().ok(),
    }
}

fn play_value(builder: &mut Builder, value: &Value, line: usize) -> Result<(), ReadError> {
    let unread = || builder.fault(line, illegal(&value.to_string(), TEXTS.say("record-no-points")));
    let played = move_in(value).ok_or_else(unread)?;
    play(builder, played, line)
}

pub(super) fn read_json(json: &Value, line: usize) -> Result<Transcript, ReadError> {
    let mut builder = Builder::new(new_game());
    let list = |value| Value::as_array(value).map_or(&[][..], Vec::as_slice);
    let Some(log) = json.as_array().or(json["log"].as_array()) else {
        let (requests, responses) = (list(&json["requests"]), list(&json["responses"]));
        if requests.is_empty() || requests.len().wrapping_sub(responses.len()) > 1 {
            return Err(ReadError::at(line, TEXTS.say("record-botzone-requests")));
        }
        let pairs = requests.iter().enumerate().map(|(index, request)| [Some(request), responses.get(index)]);
        pairs.flatten().flatten().try_for_each(|value| play_value(&mut builder, value, line))?;
        return builder.finish(Heading::default(), line);
    };
    let answers: Vec<_> = log.iter().flat_map(|entry| [&entry["0"], &entry["1"], entry]).collect();
    let responses: Vec<_> = answers.iter().map(|answer| &answer["response"]).filter(|it| !it.is_null()).collect();
    let points = log.iter().map(|entry| &entry["output"]).rfind(|output| output["command"] == "finish");
    let points = points.and_then(|output| output["content"]["0"].as_f64().zip(output["content"]["1"].as_f64()));
    let winner = points
        .filter(|(first, second)| first != second)
        .map(|(first, second)| Seat::from_index(usize::from(second > first)));

    let mut heading = Heading::default();
    for (index, response) in responses.iter().enumerate() {
        let mover = builder.game().status().to_move;
        match play_value(&mut builder, response, line) {
            // The judge ends a match at an illegal answer, and the log keeps that answer.
            Err(error) if index + 1 == responses.len() && winner.is_some() && winner != mover => {
                heading.notes.extend(mover.map(|_| TEXTS.say("record-botzone-forfeit").with("why", error.reason)));
            }
            outcome => outcome?,
        }
    }
    let ran_out = answers.iter().any(|answer| answer["verdict"] == "TLE");
    let reason = Some(if ran_out { Reason::Time } else { Reason::Ruling });
    let is_off_board = !builder.game().status().over;
    heading.ending = winner.filter(|_| is_off_board).map(|winner| Ending { winner: Some(winner), reason });
    builder.finish(heading, line)
}
