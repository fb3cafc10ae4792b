//! How other sites' bots speak of this game.

use quadrille_core::{Dialect, quote};

use crate::records::{botzone, fen};
use crate::rules::Square;

pub(crate) const DIALECTS: &[&dyn Dialect] = &[&FairyStockfish, &Botzone];

/// Writes `d1-d7/g7` as `d1d7,d7g7`.
struct FairyStockfish;

impl Dialect for FairyStockfish {
    fn protocol(&self) -> &'static str {
        "uci"
    }

    fn usual_spec(&self) -> &'static str {
        "amazons"
    }

    fn write_turn(&self, turn: &str) -> String {
        let [from, to, arrow] = squares(turn);
        format!("{from}{to},{to}{arrow}")
    }

    fn read_turn(&self, text: &str) -> Option<String> {
        let (movement, shot) = text.split_once(',')?;
        let [movement, shot] = [movement, shot]
            .map(|pair| pair.rfind(|letter: char| letter.is_ascii_alphabetic()).map(|second| pair.split_at(second)));
        let ((from, to), (archer, arrow)) = (movement?, shot?);
        (archer == to).then(|| format!("{from}-{to}/{arrow}"))
    }

    fn read_position(&self, fields: &[&str]) -> Result<String, String> {
        let board = fen::board(fields.first().unwrap_or(&""));
        let rows = board.chars().map(|letter| match letter {
            '0'..='9' | '/' => Ok(letter),
            _ => fen::piece(letter).ok_or_else(|| format!("the FEN {} has an unknown piece", quote(board))),
        });
        let turn = match fields.get(1) {
            None | Some(&"w") => 'o',
            Some(&"b") => 'x',
            Some(other) => return Err(format!("the side to move is w or b, not {}", quote(other))),
        };
        Ok(format!("amazons:board={},turn={turn}", rows.collect::<Result<String, _>>()?))
    }

    fn advice(&self) -> &'static str {
        "Fairy-Stockfish needs largeboards=yes all=yes"
    }
}

struct Botzone;

impl Dialect for Botzone {
    fn protocol(&self) -> &'static str {
        "botzone"
    }

    fn usual_spec(&self) -> &'static str {
        botzone::SPEC
    }

    fn write_turn(&self, turn: &str) -> String {
        squares(turn).map(|square| format!("{} {}", square.column(), square.row())).join(" ")
    }

    fn read_turn(&self, text: &str) -> Option<String> {
        botzone::spell(text.split(' ').map(|number| number.parse().ok()))
    }

    fn turn_fields(&self) -> &'static [&'static str] {
        &botzone::FIELDS
    }
}

/// From, to and arrow of a legal turn.
fn squares(turn: &str) -> [Square; 3] {
    let mut squares = turn.split(['-', '/']).map(Square::from_name);
    [(); 3].map(|()| squares.next().flatten().expect("two players neither place amazons nor leave"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_convert_both_ways() {
        for (dialect, text) in DIALECTS.iter().zip(["d10d7,d7j10", "3 9 3 6 9 9"]) {
            assert_eq!(dialect.write_turn("d10-d7/j10"), text);
            assert_eq!(dialect.read_turn(text).as_deref(), Some("d10-d7/j10"));
        }
        assert_eq!(FairyStockfish.read_turn("d1d7,d6g6"), None, "the arrow leaves from where the amazon stands");
        assert_eq!(Botzone.read_turn("0 0 1 0 -1 0"), None);
    }

    #[test]
    fn both_kinds_of_fen_become_specs() {
        let spec = |fields| FairyStockfish.read_position(fields);
        assert_eq!(spec(&["q2/1*1/2Q", "b", "-"]).unwrap(), "amazons:board=x2/1*1/2o,turn=x");
        assert_eq!(spec(&["q2/1p1/2Q[PPpp]", "w"]).unwrap(), "amazons:board=x2/1*1/2o,turn=o");
        assert!(spec(&["q2/2Q,paper"]).is_err());
    }
}
