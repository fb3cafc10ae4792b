//! The engine as a CodinGame bot.

use quadrille_games::{Game, Seat, quote};

use super::{Heard, Thinker};

enum Expecting {
    Side,
    Length,
    Turn,
}

pub(super) struct Bot {
    game: Game,
    thinker: Thinker,
    seat: Seat,
    expecting: Expecting,
}

impl Bot {
    pub fn new(game: Game, thinker: Thinker) -> Bot {
        Bot { game, thinker, seat: Seat::FIRST, expecting: Expecting::Side }
    }

    pub fn hear(&mut self, line: &str) -> Heard {
        let turn = self.thinker.protocol.dialect(&self.game).read_turn(line);
        let unexpected = |wanted: &str| Err(format!("expected {wanted}, not {}", quote(line)));
        match self.expecting {
            Expecting::Side if line == "0" || line == "1" => {
                self.seat = Seat::from_index(usize::from(line == "1"));
                self.expecting = Expecting::Length;
                Ok(None)
            }
            Expecting::Side => unexpected("the side, 0 or 1"),
            Expecting::Length if line.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.expecting = Expecting::Turn;
                Ok(None)
            }
            Expecting::Length => unexpected("the length of the opponent's turn"),
            Expecting::Turn if turn.is_some() || line == "-" => {
                self.expecting = Expecting::Length;
                self.answer(line, turn).map(Some)
            }
            Expecting::Turn => unexpected("the opponent's turn"),
        }
    }

    fn answer(&mut self, line: &str, their_turn: Option<String>) -> Result<String, String> {
        let mut game = self.game.clone();
        if let Some(turn) = their_turn {
            game.play(&turn).map_err(|error| error.to_string())?;
        }
        if game.status().to_move.is_some_and(|seat| seat != self.seat) {
            return Err(format!("after {} it is not the turn of side {}", quote(line), self.seat.index()));
        }
        self.game = game;
        self.thinker.play(&mut self.game).map(|turn| self.thinker.protocol.dialect(&self.game).write_turn(&turn))
    }
}
