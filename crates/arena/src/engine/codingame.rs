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
        let is_digits = line.bytes().all(|byte| byte.is_ascii_digit());
        let unexpected = |wanted: &str| Err(format!("expected {wanted}, not {}", quote(line)));
        match self.expecting {
            Expecting::Side if line == "0" || line == "1" => {
                self.seat = Seat::from_index(usize::from(line == "1"));
                self.expecting = Expecting::Length;
                Ok(None)
            }
            Expecting::Side => unexpected("the side, 0 or 1"),
            Expecting::Length if is_digits => {
                self.expecting = Expecting::Turn;
                Ok(None)
            }
            Expecting::Length => unexpected("the length of the opponent's turn"),
            Expecting::Turn if is_digits || line == "-" => {
                self.expecting = Expecting::Length;
                self.answer(line).map(Some)
            }
            Expecting::Turn => unexpected("the opponent's turn"),
        }
    }

    fn answer(&mut self, their_turn: &str) -> Result<String, String> {
        let mut game = self.game.clone();
        if their_turn != "-" {
            game.play(their_turn).map_err(|error| error.to_string())?;
        }
        if game.status().to_move.is_some_and(|seat| seat != self.seat) {
            return Err(format!("after {} it is not the turn of side {}", quote(their_turn), self.seat.index()));
        }
        self.game = game;
        self.thinker.play(&mut self.game)
    }
}
