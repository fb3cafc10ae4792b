//! Fairy-Stockfish's notation for Amazons.

use quadrille_games::quote;

pub(crate) const VARIANT: &str = "amazons";

/// `d1-d7/g7` as `d1d7,d7g7`.
pub(super) fn write_turn(turn: &str) -> Option<String> {
    super::squares(turn).map(|[from, to, arrow]| format!("{from}{to},{to}{arrow}"))
}

/// `d1d7,d7g7` as `d1-d7/g7`.
pub(super) fn read_turn(text: &str) -> Option<String> {
    let (movement, shot) = text.split_once(',')?;
    let ((from, to), (archer, arrow)) = (two_squares(movement)?, two_squares(shot)?);
    (archer == to).then(|| format!("{from}-{to}/{arrow}"))
}

fn two_squares(text: &str) -> Option<(&str, &str)> {
    Some(text.split_at(text.rfind(|letter: char| letter.is_ascii_alphabetic())?))
}

/// The game spec of a FEN, given as its fields.
pub(crate) fn spec_of_fen(fields: &[&str]) -> Result<String, String> {
    let board = fields.first().and_then(|board| board.split('[').next()).unwrap_or_default();
    let rows = board.chars().map(|letter| match letter {
        'Q' => Ok('o'),
        'q' => Ok('x'),
        'p' | 'P' | '*' => Ok('*'),
        '0'..='9' | '/' => Ok(letter),
        _ => Err(format!("the FEN {} has an unknown piece", quote(board))),
    });
    let turn = match fields.get(1) {
        None | Some(&"w") => 'o',
        Some(&"b") => 'x',
        Some(other) => return Err(format!("the side to move is w or b, not {}", quote(other))),
    };
    Ok(format!("{VARIANT}:board={},turn={turn}", rows.collect::<Result<String, _>>()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_convert_both_ways() {
        assert_eq!(write_turn("d10-d7/j10").as_deref(), Some("d10d7,d7j10"));
        assert_eq!(read_turn("d10d7,d7j10").as_deref(), Some("d10-d7/j10"));
        assert_eq!(read_turn("d1d7,d6g6"), None, "the arrow leaves from where the amazon stands");
    }

    #[test]
    fn old_and_new_fens_become_specs() {
        assert_eq!(spec_of_fen(&["q2/1*1/2Q", "b", "-"]).unwrap(), "amazons:board=x2/1*1/2o,turn=x");
        assert_eq!(spec_of_fen(&["q2/1p1/2Q[PPpp]", "w"]).unwrap(), "amazons:board=x2/1*1/2o,turn=o");
        assert!(spec_of_fen(&["q2/2Q,paper"]).is_err());
    }
}
