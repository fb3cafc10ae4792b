//! A review's key moments: the turning point and the costliest mistakes.

use quadrille_games::Message;
use quadrille_study::review::{ReviewedTurn, Verdict};

use super::diagram;
use super::flow::Flow;
use super::page::{self, BODY, GAP, HEADING_HEIGHT, SMALL, STRONG};
use super::story::Story;
use crate::canvas::{Area, Canvas};
use crate::error::BadValue;

const MOST_MOMENTS: usize = 4;
/// Of a moment that takes half the page's width.
const HEIGHT: f32 = 46.0;

pub(super) fn sign(turn: &ReviewedTurn) -> &'static str {
    match turn.verdict {
        Verdict::Best | Verdict::Good => "",
        Verdict::Inaccuracy => "?!",
        Verdict::Mistake => "?",
        Verdict::Blunder => "??",
    }
}

pub(super) struct Moments<'a> {
    story: &'a Story<'a>,
    /// In the order of play.
    turns: Vec<&'a ReviewedTurn>,
    turning_point: Option<usize>,
    columns: usize,
}

impl<'a> Moments<'a> {
    pub fn choose(story: &'a Story, columns: usize) -> Moments<'a> {
        let turning_point = story.review.and_then(|review| review.turning_point);
        let turns_the_game = |turn: &ReviewedTurn| Some(turn.ply) == turning_point;
        let weight =
            |turn: &ReviewedTurn| f32::from(turns_the_game(turn)) + turn.best_probability - turn.win_probability;
        let mut turns: Vec<_> = story.review.iter().flat_map(|review| &review.turns).collect();
        turns.retain(|turn| !sign(turn).is_empty() || turns_the_game(turn));
        turns.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
        turns.truncate(MOST_MOMENTS);
        turns.sort_by_key(|turn| turn.ply);
        Moments { story, turns, turning_point, columns }
    }

    pub fn height(&self) -> f32 {
        let lines = if self.conclusion().is_some() { 2.0 } else { 1.0 };
        lines * HEADING_HEIGHT + self.turns.len().div_ceil(self.columns) as f32 * self.row_height()
    }

    /// Why there is no turning point.
    fn conclusion(&self) -> Option<String> {
        let text = self.story.review?.conclusion.as_ref()?.text_in(self.story.words.language);
        // No conclusion of ours is that long.
        (!self.story.seats.is_empty()).then(|| BODY.shorten(&text, 400.0))
    }

    fn row_height(&self) -> f32 {
        2.0 * HEIGHT / self.columns as f32
    }

    pub fn draw(&self, flow: &mut Flow) -> Result<(), BadValue> {
        if !self.turns.is_empty() {
            flow.heading(&self.story.words.say("sheet-moments"), self.row_height());
        } else if self.story.review.is_some() && !self.story.seats.is_empty() {
            let mut line = flow.take(HEADING_HEIGHT);
            page::run(flow.page(), &mut line, BODY, &self.story.words.say("sheet-moments-none"));
        }
        if let Some(conclusion) = self.conclusion() {
            let line = flow.take(HEADING_HEIGHT);
            flow.page().fitted_paragraphs(line, BODY, &[conclusion]);
        }
        for row in self.turns.chunks(self.columns) {
            let mut strip = flow.take(self.row_height());
            strip.take_bottom(2.0);
            for (turn, cell) in row.iter().zip(strip.cells(self.columns, 1, GAP)) {
                self.draw_one(flow.page(), cell, turn)?;
            }
        }
        Ok(())
    }

    fn draw_one(&self, page: &mut Canvas, mut cell: Area, turn: &ReviewedTurn) -> Result<(), BadValue> {
        let Story { game, seats, names, words, .. } = self.story;
        if game.turns().get(turn.ply) != Some(&turn.turn) {
            return Err(BadValue::ReviewOfUnplayedTurn { ply: turn.ply });
        }
        let (seat, before) = (seats[turn.ply], game.rewound(turn.ply));
        let arrows = diagram::gestures(&before, &turn.best)
            .map_err(|why| BadValue::ReviewWithIllegalTurn { ply: turn.ply, why })?;
        let drawing = diagram::draw(&before, &arrows, true);
        let width = drawing.area.width * drawing.scale_to_fit(Area::around([0.0; 2], cell.height));
        page.fit(&drawing, cell.take_left(width));
        cell.take_left(2.0);

        let mut line = cell.take_top(5.5);
        page::mark(page, &mut line, seat, 2.8);
        let played = STRONG.shorten(&turn.turn, line.width / 2.0);
        page::run(page, &mut line, STRONG, &format!("{}. {played}{}", turn.ply + 1, sign(turn)));
        if line.width > 8.0 {
            page::run(page, &mut line, SMALL, &names[seat.index()]);
        }
        if Some(turn.ply) == self.turning_point {
            page.paragraph(&mut cell, STRONG, &words.say("sheet-turning-point"));
        }
        let [before, after] =
            [turn.best_probability, turn.win_probability].map(|chance| (chance.clamp(0.0, 1.0) * 100.0).round() as u8);
        let reason = (!sign(turn).is_empty()).then(|| turn.reason.text_in(words.language));
        let chances = Message::new("sheet-moment-chance").with("before", before).with("after", after);
        // No reason of ours is that long.
        let mut texts = Vec::from_iter(reason.map(|reason| BODY.shorten(&reason, 30.0 * cell.width)));
        if turn.best != turn.turn {
            texts.push(words.fill("sheet-moment-better", "turn", BODY.shorten(&turn.best, cell.width)));
        }
        texts.push(chances.text_in(words.language));
        page.fitted_paragraphs(cell, BODY, &texts);
        Ok(())
    }
}
