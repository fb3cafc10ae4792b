//! The score table of a fair series: everybody starts equally often.

use quadrille_games::{Game, Seat};

use super::page::{self, BODY, RULE, SMALL, STRONG};
use crate::board::{self, Look};
use crate::canvas::{Anchor, Area, Canvas, lines};
use crate::words::Words;

/// Can be shared fairly by two, three and four players.
const MOST_GAMES: usize = 12;
const ROW: f32 = 6.5;
const TOTAL: f32 = 18.0;

/// A table for at least one game on each board, as far as there is room, from the origin.
pub(super) fn table(game: &Game, boards: usize, words: &Words, width: f32) -> Canvas {
    let seats = game.seats();
    let games = boards.next_multiple_of(seats).min(MOST_GAMES);
    let mut canvas = Canvas::new(Area::new([0.0; 2], [width, 0.0]));
    let mut rest = canvas.area.grown(-RULE.width / 2.0);
    page::heading(&mut canvas, &mut rest, &words.fill("sheet-series", "count", games));

    let game_width = (120.0 / games as f32).min(20.0);
    let name_width = rest.width - TOTAL - game_width * games as f32;
    let cells = |mut row: Area| {
        let name = row.take_left(name_width);
        (name, row.take_left(game_width * games as f32).cells(games, 1, 0.0), row)
    };
    let top = rest.top;
    let (name, numbers, total) = cells(rest.take_top(5.0));
    page::run(&mut canvas, &mut name.grown(-1.5), BODY, &words.say("sheet-name"));
    let total_text = words.say("sheet-wins");
    canvas.write(total.centre(), Anchor::Middle, BODY.squeezed(&total_text, TOTAL - 1.0), &total_text);
    let mut columns = vec![total.left];
    for (number, cell) in (1..).zip(numbers) {
        canvas.write(cell.centre(), Anchor::Middle, STRONG, &format!("{number}"));
        columns.push(cell.left);
    }
    for player in 0..seats {
        let row = rest.take_top(ROW);
        canvas.stroke(lines([[[row.left, row.top], [row.right(), row.top]]]), RULE);
        for (index, cell) in cells(row).1.enumerate() {
            let mark = board::mark(seat_of(player, index, seats), &Look::PRINT);
            canvas.fit(&mark, Area::around([cell.left + 2.0, cell.top + 2.0], 2.4));
        }
    }
    canvas.stroke(lines(columns.into_iter().map(|x| [[x, top], [x, rest.top]])), RULE);
    canvas.stroke(Area::new([rest.left, top], [rest.width, rest.top - top]).outline(), RULE);

    let mut line = rest.take_top(5.0);
    page::run(&mut canvas, &mut line, SMALL, &words.say("sheet-series-help"));
    page::mark(&mut canvas, &mut line, game.status().to_move.unwrap_or(Seat::FIRST), 2.4);
    canvas.area.height = rest.top;
    canvas
}

/// As in a rematch, seat 2 becomes seat 1, and so on round.
fn seat_of(player: usize, game: usize, seats: usize) -> Seat {
    Seat::from_index((player + seats - game % seats) % seats)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everybody_has_every_seat_once_in_a_round() {
        for seats in 2..=Seat::MAX {
            let all: Vec<_> = (0..seats).map(Seat::from_index).collect();
            for one in 0..seats {
                let mut of_player: Vec<_> = (seats..2 * seats).map(|game| seat_of(one, game, seats)).collect();
                let mut of_game: Vec<_> = (0..seats).map(|player| seat_of(player, one, seats)).collect();
                of_player.sort();
                of_game.sort();
                assert_eq!((&of_player, &of_game), (&all, &all));
            }
        }
    }
}
