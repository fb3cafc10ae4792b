//! The engine as a Botzone bot. It answers in the form that it is asked in, and keeps running.

use quadrille_games::{Game, quote};

use super::{Heard, Thinker};
use crate::protocol::botzone::{History, KEEP_RUNNING, Move, Reply};

/// More than any board has room for.
const MOST_ROUNDS: usize = 400;

pub(super) struct Bot {
    game: Game,
    thinker: Thinker,
    /// The simple form's history while it is being read, and how many lines it will have.
    reading: Option<(Vec<Move>, usize)>,
}

impl Bot {
    pub fn new(game: Game, thinker: Thinker) -> Bot {
        Bot { game, thinker, reading: None }
    }

    pub fn hear(&mut self, line: &str) -> Heard {
        if line.starts_with('{') {
            let response = self.hear_json(line)?;
            let reply = serde_json::to_string(&Reply { response, data: None }).expect("a reply is plain data");
            return Ok(Some(format!("{reply}\n{KEEP_RUNNING}")));
        }
        Ok(self.hear_simple(line)?.map(|response| format!("{response}\n{KEEP_RUNNING}")))
    }

    fn hear_json(&mut self, line: &str) -> Result<Move, String> {
        if let Ok(request) = serde_json::from_str::<Move>(line) {
            return self.answer(self.game.clone(), [request]);
        }
        let history: History =
            serde_json::from_str(line).map_err(|error| format!("{} is no request: {error}", quote(line)))?;
        if history.requests.len() != history.responses.len() + 1 {
            return Err("there must be one request more than there are responses".to_owned());
        }
        self.answer(self.game.rewound(0), history.moves())
    }

    fn hear_simple(&mut self, line: &str) -> Result<Option<Move>, String> {
        if let Ok(rounds @ 1..=MOST_ROUNDS) = line.parse() {
            self.reading = Some((Vec::new(), 2 * rounds - 1));
            return Ok(None);
        }
        let played: Move = line.parse()?;
        let Some((moves, _)) = &mut self.reading else {
            return self.answer(self.game.clone(), [played]).map(Some);
        };
        moves.push(played);
        let complete = self.reading.take_if(|(moves, lines)| moves.len() == *lines);
        complete.map(|(moves, _)| self.answer(self.game.rewound(0), moves)).transpose()
    }

    fn answer(&mut self, mut game: Game, moves: impl IntoIterator<Item = Move>) -> Result<Move, String> {
        for played in moves {
            if played != Move::NONE || !game.turns().is_empty() {
                game.play(&played.to_turn()?).map_err(|error| format!("\"{played}\" is an {error}"))?;
            }
        }
        self.game = game;
        if self.game.status().over {
            return Ok(Move::NONE);
        }
        self.thinker.play(&mut self.game).map(|turn| Move::from_turn(&turn))
    }
}
