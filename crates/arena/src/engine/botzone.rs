//! The engine as a Botzone bot. It answers in the form that it is asked in, and keeps running.

use quadrille_games::{Dialect, Game, quote};

use super::{Heard, Thinker};
use crate::protocol::botzone::{History, KEEP_RUNNING, Move, Reply, Saved};

/// More than any board has room for.
const MOST_ROUNDS: usize = 400;

pub(super) struct Bot {
    game: Game,
    dialect: &'static dyn Dialect,
    thinker: Thinker,
    /// The simple form's history while it is being read, and how many lines it will have.
    reading: Option<(Vec<Move>, usize)>,
    /// In the simple form, lines of `data` and `globaldata` may follow a history.
    follows_history: bool,
}

impl Bot {
    pub fn new(game: Game, thinker: Thinker) -> Bot {
        Bot { dialect: thinker.protocol.dialect(&game), game, thinker, reading: None, follows_history: false }
    }

    pub fn hear(&mut self, line: &str) -> Heard {
        if self.follows_history && !self.is_request(line) {
            return Ok(None);
        }
        self.follows_history = false;
        if line.starts_with('{') {
            let reply = serde_json::to_string(&self.hear_json(line)?).expect("a reply is plain data");
            return Ok(Some(format!("{reply}\n{KEEP_RUNNING}")));
        }
        Ok(self.hear_simple(line)?.map(|response| format!("{response}\n{KEEP_RUNNING}")))
    }

    /// Whatever was saved is handed back, so that it stays saved.
    fn hear_json(&mut self, line: &str) -> Result<Reply, String> {
        let dialect = self.dialect;
        if let Ok(request) = Move::of_json(&serde_json::from_str(line).unwrap_or_default(), dialect) {
            let response = self.answer(self.game.clone(), [request])?.to_json(dialect);
            return Ok(Reply { response, saved: Saved::default() });
        }
        let history: History =
            serde_json::from_str(line).map_err(|error| format!("{} is no request: {error}", quote(line)))?;
        if history.requests.len() != history.responses.len() + 1 {
            return Err("there must be one request more than there are responses".to_owned());
        }
        let rounds = history.requests.iter().zip(&history.responses).flat_map(<[_; 2]>::from);
        let moves = rounds.chain(history.requests.last()).map(|json| Move::of_json(json, dialect));
        let response = self.answer(self.game.rewound(0), moves.collect::<Result<Vec<_>, _>>()?)?;
        Ok(Reply { response: response.to_json(dialect), saved: history.saved })
    }

    fn hear_simple(&mut self, line: &str) -> Result<Option<Move>, String> {
        if let Ok(rounds @ 1..=MOST_ROUNDS) = line.parse() {
            self.reading = Some((Vec::new(), 2 * rounds - 1));
            return Ok(None);
        }
        let played = Move::of_line(line, self.dialect)?;
        let Some((moves, _)) = &mut self.reading else {
            return self.answer(self.game.clone(), [played]).map(Some);
        };
        moves.push(played);
        let complete = self.reading.take_if(|(moves, lines)| moves.len() == *lines);
        self.follows_history = complete.is_some();
        complete.map(|(moves, _)| self.answer(self.game.rewound(0), moves)).transpose()
    }

    fn answer(&mut self, mut game: Game, moves: impl IntoIterator<Item = Move>) -> Result<Move, String> {
        for played in moves {
            if !played.is_none() || !game.turns().is_empty() {
                game.play(&played.to_turn(self.dialect)?).map_err(|error| format!("\"{played}\" is an {error}"))?;
            }
        }
        self.game = game;
        let turn = if self.game.status().over { None } else { Some(self.thinker.play(&mut self.game)?) };
        Ok(Move::of_turn(turn.as_ref(), self.dialect))
    }

    /// Whether a line is a turn, or starts a history in either form.
    fn is_request(&self, line: &str) -> bool {
        Move::of_line(line, self.dialect).is_ok()
            || matches!(line.parse(), Ok(1..=MOST_ROUNDS))
            || serde_json::from_str::<History>(line).is_ok()
    }
}
