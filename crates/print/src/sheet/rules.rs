//! The rule that a sheet states, and the illustrated rules box, from a game's `sheet.json`.

use quadrille_games::{Game, Spec};
use quadrille_text::Argument;
use serde::Deserialize;

use super::diagram;
use super::page::{self, BODY, GAP, RULE, Statement};
use crate::canvas::{Area, Canvas};
use crate::error::replay;
use crate::words::Words;

const FIGURE: [f32; 2] = [19.0, 20.0];
const PADDING: f32 = 2.5;

/// What a game tells the printer.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct About {
    /// The spec's flag that makes the game playable with a pen, if it needs one.
    pen: Option<String>,
    variants: Vec<Variant>,
    rules: Vec<Rule>,
}

/// A rule that tells the game's variants apart. It applies as a [`Rule`] does.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Variant {
    /// A message for the head of every page.
    name: String,
    /// A message for sheets without the rules box, where the name does not say it all.
    text: Option<String>,
    #[serde(default)]
    needs: Vec<String>,
    #[serde(default)]
    unless: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    /// A message. Its `count` is the value of the option that it needs.
    text: String,
    /// The rule applies only with one of these options, each a `key` or a `key=value`.
    #[serde(default)]
    needs: Vec<String>,
    /// The rule applies only without these.
    #[serde(default)]
    unless: Vec<String>,
    /// A rule without one is a note under the others.
    figure: Option<Figure>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Figure {
    game: String,
    #[serde(default)]
    after: String,
    /// A turn to show in arrows.
    next: Option<String>,
    /// How many of its steps, if not all.
    steps: Option<usize>,
}

impl About {
    pub fn of(game: &Game) -> About {
        serde_json::from_str(game.kind().guide().sheet).expect("guides are tested")
    }

    /// The spec of the same game as it is played with a pen.
    pub fn with_pen(&self, game: &Game) -> String {
        let mut options = options_of(&game.spec());
        options.extend(self.pen.clone().filter(|pen| !options.contains(pen)));
        Spec::write(game.kind().name(), &options)
    }

    /// Whether a spec is of the variant for a pen.
    pub fn is_for_pen(&self, spec: &str) -> bool {
        self.pen.as_ref().is_some_and(|pen| options_of(spec).contains(pen))
    }

    pub fn statement(&self, game: &Game, words: &Words) -> Statement {
        let options = options_of(&game.spec());
        let (mut names, mut texts) = (Vec::new(), Vec::new());
        for variant in &self.variants {
            let Some(count) = applies(&variant.needs, &variant.unless, &options) else { continue };
            names.push(words.fill(&variant.name, "count", count));
            texts.extend(variant.text.as_ref().map(|text| words.say(text)));
        }
        Statement { name: names.join(" · "), text: texts.join(" ") }
    }

    /// The box, as high as its rules need, from the origin. There is none without rules.
    pub fn rules_box(&self, game: &Game, words: &Words, width: f32) -> Option<Canvas> {
        let options = options_of(&game.spec());
        let (mut figures, mut notes) = (Vec::new(), Vec::new());
        for rule in &self.rules {
            let Some(count) = applies(&rule.needs, &rule.unless, &options) else { continue };
            let text = words.fill(&rule.text, "count", count);
            match &rule.figure {
                Some(figure) => figures.push((figure.draw(), text)),
                None => notes.push(text),
            }
        }

        let mut canvas = Canvas::new(Area::new([0.0; 2], [width, 0.0]));
        let mut rest = canvas.area.grown(-PADDING);
        page::heading(&mut canvas, &mut rest, &words.say("sheet-rules"));
        for row in figures.chunks(2) {
            let mut height = FIGURE[1];
            for ((figure, text), mut cell) in row.iter().zip(rest.cells(2, 1, GAP)) {
                canvas.fit(figure, cell.take_left(FIGURE[0]).take_top(FIGURE[1]));
                cell.take_left(PADDING);
                let text_height = BODY.height(text, cell.width);
                cell.take_top(((FIGURE[1] - text_height) / 2.0).max(0.0));
                canvas.paragraph(&mut cell, BODY, text);
                height = height.max(text_height);
            }
            rest.take_top(height + 1.0);
        }
        canvas.paragraph(&mut rest, BODY, &notes.join(" "));
        canvas.area.height = rest.top + 1.0;
        canvas.stroke(canvas.area.grown(-RULE.width / 2.0).outline(), RULE);
        (!self.rules.is_empty()).then_some(canvas)
    }
}

impl Figure {
    fn draw(&self) -> Canvas {
        let turns: Vec<_> = self.after.split_whitespace().collect();
        let game = replay(&self.game, &turns).expect("guides are tested");
        let arrows = self.next.iter().flat_map(|turn| game.after(turn).scene().last_turn);
        diagram::draw(&game, &Vec::from_iter(arrows.take(self.steps.unwrap_or(usize::MAX))), false)
    }
}

fn options_of(spec: &str) -> Vec<String> {
    spec.split([':', ',']).skip(1).map(str::to_owned).collect()
}

/// If a rule applies, the value of the option that it needs, which may be empty.
fn applies(needs: &[String], unless: &[String], options: &[String]) -> Option<Argument> {
    let value = |wanted: &String| {
        options.iter().find_map(|option| match option.strip_prefix(wanted.as_str())? {
            "" => Some(""),
            rest => rest.strip_prefix('='),
        })
    };
    let needed = needs.iter().find_map(value).or(needs.is_empty().then_some(""));
    let needed = needed.filter(|_| unless.iter().find_map(value).is_none())?;
    Some(needed.parse().map_or_else(|_| needed.into(), Argument::Number))
}
