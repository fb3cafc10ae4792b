//! Botzone's two forms.

use std::fmt;

use quadrille_games::{Dialect, quote};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

/// A number for each of the dialect's fields. It displays in the simple form.
pub(crate) struct Move(Vec<i8>);

/// A whole game so far in the JSON form, as a bot sees it: the opponent's turns and its own.
#[derive(Serialize, Deserialize)]
pub(crate) struct History {
    pub requests: Vec<Value>,
    #[serde(default)]
    pub responses: Vec<Value>,
    #[serde(flatten)]
    pub saved: Saved,
}

/// A bot's answer in the JSON form.
#[derive(Serialize, Deserialize)]
pub(crate) struct Reply {
    pub response: Value,
    #[serde(flatten)]
    pub saved: Saved,
}

/// What a bot asks to have handed back.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// In its next turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
    /// From now on, in later games too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub globaldata: Option<Value>,
}

impl Saved {
    /// In the simple form a turn is followed by a line for debugging, a line of data, and the global data.
    pub fn from_lines(after_turn: &[String]) -> Saved {
        let text = |text: &str| (!text.is_empty()).then(|| Value::from(text));
        Saved {
            data: after_turn.get(1).and_then(|line| text(line)),
            globaldata: after_turn.get(2..).and_then(|lines| text(lines.join("\n").trim_end())),
        }
    }

    /// The lines that follow a history in the simple form, up to the last that is not empty.
    pub fn to_lines(&self) -> String {
        let text = |value: &Option<Value>| value.as_ref().and_then(Value::as_str).unwrap_or_default().to_owned();
        format!("\n{}\n{}", text(&self.data), text(&self.globaldata)).trim_end().to_owned()
    }
}

impl Move {
    /// Without a turn, as before the first of the game, every number is -1.
    pub fn of_turn(turn: Option<&String>, dialect: &dyn Dialect) -> Move {
        Move(match turn {
            Some(turn) => dialect.write_turn(turn).split(' ').flat_map(str::parse).collect(),
            None => vec![-1; dialect.turn_fields().len()],
        })
    }

    pub fn of_line(line: &str, dialect: &dyn Dialect) -> Result<Move, String> {
        let wanted = dialect.turn_fields().len();
        let numbers: Option<Vec<i8>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| numbers.len() == wanted);
        numbers.map(Move).ok_or_else(|| format!("{} is not {wanted} coordinates", quote(line)))
    }

    pub fn of_json(json: &Value, dialect: &dyn Dialect) -> Result<Move, String> {
        let missing = |field| format!("{} has no coordinate {field}", quote(&json.to_string()));
        let numbers =
            dialect.turn_fields().iter().map(|field| i8::deserialize(&json[field]).map_err(|_| missing(field)));
        numbers.collect::<Result<_, _>>().map(Move)
    }

    pub fn is_none(&self) -> bool {
        self.0.iter().all(|&number| number == -1)
    }

    /// This move in our notation.
    pub fn to_turn(&self, dialect: &dyn Dialect) -> Result<String, String> {
        dialect.read_turn(&self.to_string()).ok_or_else(|| format!("the turn \"{self}\" is off the board"))
    }

    pub fn to_json(&self, dialect: &dyn Dialect) -> Value {
        dialect.turn_fields().iter().copied().zip(self.0.iter().copied()).collect()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&Vec::from_iter(self.0.iter().map(i8::to_string)).join(" "))
    }
}
