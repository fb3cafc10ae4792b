//! A played game's turns, in rows of cells. A long turn takes several cells, or several rows.

use super::flow::Flow;
use super::moments::sign;
use super::page::{self, SMALL};
use super::story::Story;
use crate::canvas::{Anchor, Area};
use crate::font::TextStyle;

pub(super) const CELL_WIDTH: f32 = 26.0;
const ROW: f32 = 3.9;
const TEXT_SIZE: f32 = 2.7;
/// The room for a turn's number, and for that and the player's mark.
const NUMBER: f32 = 6.5;
const INDENT: f32 = NUMBER + 3.0;

pub(super) fn write(flow: &mut Flow, story: &Story) {
    if story.seats.is_empty() {
        return;
    }
    flow.heading(&story.words.say("sheet-turns"), 20.0);
    let notation = story.words.of_game("notation");
    let mut strip = flow.take(SMALL.height(&notation, flow.rest.width) + 1.0);
    flow.page().paragraph(&mut strip, SMALL, &notation);

    let mut row = Area { width: 0.0, ..flow.rest };
    for (ply, (turn, &seat)) in story.game.turns().iter().zip(&story.seats).enumerate() {
        let sign = story.review.iter().flat_map(|review| &review.turns).find(|turn| turn.ply == ply).map_or("", sign);
        let style = if sign.is_empty() { TextStyle::regular(TEXT_SIZE) } else { TextStyle::bold(TEXT_SIZE) };
        let text = format!("{turn}{sign}");
        // Slightly smaller type is better than a second cell.
        let tight = style.squeezed(&text, CELL_WIDTH - INDENT - 0.1);
        let style = if tight.size > 0.8 * TEXT_SIZE { tight } else { style };
        let width = ((INDENT + style.width(&text)) / CELL_WIDTH).ceil() * CELL_WIDTH;
        if row.width + 0.01 < width {
            row = flow.take(ROW);
        }
        let mut cell = row.take_left(width.min(row.width));
        let number = cell.take_left(NUMBER);
        flow.page().write([number.right() - 0.6, number.centre()[1]], Anchor::End, SMALL, &format!("{}.", ply + 1));
        page::mark(flow.page(), &mut cell, seat, (INDENT - NUMBER) / page::MARK_ROOM);
        for (index, line) in style.wrap(&text, cell.width).iter().enumerate() {
            if index > 0 {
                cell = flow.take(ROW);
                cell.take_left(INDENT);
            }
            flow.page().write([cell.left, cell.centre()[1]], Anchor::Start, style, line);
        }
    }
}
