//! Our JSON records. The reader also takes a served game, a line of `check --json`, and other programs' JSON.

use std::collections::BTreeMap;

use quadrille_games::cursor::Cursor;
use quadrille_games::transcript::{Builder, Ending, FORMAT_VERSION, Heading, MAX_DEPTH, ReadError, Transcript};
use quadrille_games::transcript::{Variation, check_version, read_points};
use quadrille_games::{Message, Reason, Seat, Status, quote};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::catalogue::{notations, start};
use crate::record::Record;

/// Each variation within another adds two objects and two arrays.
const MAX_BRACKETS: usize = 4 * (MAX_DEPTH + 1);

/// A game with its players, result, tags and remarks. Only `game` and `turns` are needed.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = GameRecord))]
pub struct JsonRecord {
    format_version: Option<u32>,
    game: String,
    #[serde(default)]
    names: Vec<Option<String>>,
    result: Option<String>,
    winner: Option<Seat>,
    reason: Option<Reason>,
    status: Option<Status>,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, String>))]
    tags: Map<String, Value>,
    #[serde(flatten)]
    line: JsonLine,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    unfinished: Option<String>,
    #[serde(flatten, skip_serializing)]
    #[cfg_attr(feature = "openapi", schema(ignore, value_type = BTreeMap<String, Value>))]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Variation))]
struct JsonLine {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    turns: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    annotations: Vec<Annotation>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(no_recursion))]
struct Annotation {
    /// Which of its line's turns this is about, from 1.
    turn: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    mark: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<JsonLine>,
}

impl JsonLine {
    fn of(line: &Variation) -> JsonLine {
        let annotations = line.turns.iter().zip(1..).map(|(played, turn)| Annotation {
            turn,
            mark: played.mark.map(str::to_owned),
            comment: played.comment.clone(),
            variations: played.variations.iter().map(JsonLine::of).collect(),
        });
        let says_something = |it: &Annotation| it.mark.is_some() || !it.comment.is_empty() || !it.variations.is_empty();
        JsonLine {
            comment: line.comment.clone(),
            turns: line.turns.iter().map(|turn| turn.text.clone()).collect(),
            annotations: annotations.filter(says_something).collect(),
        }
    }

    fn play(mut self, builder: &mut Builder, line: usize) -> Result<(), ReadError> {
        builder.comment(&self.comment);
        self.annotations.sort_by_key(|annotation| annotation.turn);
        let mut annotations = self.annotations.into_iter().peekable();
        for (turn, number) in self.turns.iter().zip(1..) {
            builder.play(turn, turn, line)?;
            while let Some(annotation) = annotations.next_if(|annotation| annotation.turn == number) {
                annotation.mark.inspect(|mark| builder.mark(mark));
                builder.comment(&annotation.comment);
                for variation in annotation.variations {
                    builder.open(line)?;
                    variation.play(builder, line)?;
                    builder.close(line)?;
                }
            }
        }
        annotations.next().map_or(Ok(()), |stray| {
            Err(ReadError::at(line, Message::new("record-stray-annotation").with("turn", stray.turn)))
        })
    }
}

impl Serialize for Record {
    /// The same object as in [`Format::Json`](crate::Format::Json).
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = JsonRecord {
            format_version: Some(FORMAT_VERSION),
            game: self.game().spec(),
            names: self.names().iter().cloned().map(Some).collect(),
            result: Some(self.result_token()),
            winner: self.ending().and_then(|ending| ending.winner),
            reason: self.ending().and_then(|ending| ending.reason),
            status: Some(self.game().status()),
            tags: self.0.heading.tags.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect(),
            line: JsonLine::of(self.main_line()),
            unfinished: self.0.unfinished.clone(),
            others: BTreeMap::new(),
        };
        record.serialize(serializer)
    }
}

/// Reads one game, and gives the line on which it starts.
pub(crate) fn read(cursor: &mut Cursor) -> Result<(Transcript, usize), ReadError> {
    let list = *cursor;
    let in_list = cursor.eat("[");
    cursor.skip_blanks();
    let mut line = cursor.line;
    let mut text = take_object(cursor)?;
    if !text.contains("\"turns\"") {
        if in_list && notations().any(|notation| notation.is_log_entry(text)) {
            *cursor = list;
            (line, text) = (list.line, take_object(cursor)?);
            serde_json::from_str::<Value>(text).map_err(|error| bad_json(&error, line))?;
        }
        if let Some(foreign) = notations().find_map(|notation| notation.read_json(text, line)) {
            return Ok((foreign?, line));
        }
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    parser.disable_recursion_limit();
    let json = JsonRecord::deserialize(&mut parser).map_err(|error| bad_json(&error, line))?;
    json.format_version.map_or(Ok(()), |version| check_version(&version.to_string(), line))?;
    let mut builder = Builder::new(start(&json.game, line)?);
    json.line.play(&mut builder, line)?;
    json.unfinished.map_or(Ok(()), |steps| builder.begin(&steps, line))?;

    let written = json.result.filter(|result| result != "*").map(|result| {
        let points = read_points(&result).filter(|&(seats, _)| seats == builder.game().seats());
        let winner = points.map(|(_, winner)| winner).filter(|&winner| json.winner.is_none() || json.winner == winner);
        winner.ok_or_else(|| ReadError::at(line, Message::new("record-unfit-result").with("text", quote(&result))))
    });
    let winner = written.transpose()?.or(json.winner.map(Some));
    let served = json.status.filter(|status| status.over).map(|end| Ending { winner: end.winner, reason: end.reason });
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let others: Vec<_> = json.others.keys().filter(|&key| key != "valid").take(20).map(|key| quote(key)).collect();
    let heading = Heading {
        names: json.names.into_iter().map(Option::unwrap_or_default).collect(),
        ending: winner.map(|winner| Ending { winner, reason: json.reason }).or(served),
        tags: json.tags.into_iter().map(|(name, value)| (name, text(value))).collect(),
        notes: Vec::from_iter(
            (!others.is_empty()).then(|| Message::new("record-left-out").with("names", others.join(", "))),
        ),
    };
    Ok((builder.finish(heading, line)?, line))
}

/// An error in a text that starts on `line`.
fn bad_json(error: &serde_json::Error, line: usize) -> ReadError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    ReadError::at(line + error.line().saturating_sub(1), Message::new("record-bad-json").with("why", quote(cause)))
}

/// Takes an object's text, so that a broken one spoils no other and its depth is known before it is parsed.
fn take_object<'text>(cursor: &mut Cursor<'text>) -> Result<&'text str, ReadError> {
    let (line, bytes) = (cursor.line, cursor.rest.as_bytes());
    let (mut depth, mut deepest, mut in_string, mut at) = (0_usize, 0, false, 0);
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'\n' if in_string || depth == 1 && bytes[0] == b'{' && bytes.get(at) == Some(&b'{') => break,
            b'\n' if bytes[at..].starts_with(b"{\"format_version\"") || bytes[at..].starts_with(b"{\"game\"") => break,
            b'\\' if in_string && bytes.get(at).is_some_and(u8::is_ascii_graphic) => at += 1,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
        if depth == 0 {
            break;
        }
    }
    let text = cursor.take(cursor.rest.ceil_char_boundary(at));
    if deepest > MAX_BRACKETS { Err(ReadError::too_deep(line)) } else { Ok(text) }
}
