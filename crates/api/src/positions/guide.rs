//! What a game's `guide.json` and `lessons.json` hold. The API passes them on as they are, and its tests hold every
//! game to this description. What is optional is left out, never null. Words are keys of messages.

#![allow(dead_code, reason = "these types only describe files")]

use std::collections::BTreeMap;

use quadrille_games::Effect;
use utoipa::ToSchema;

#[derive(ToSchema)]
pub struct Guide {
    title: String,
    tagline: String,
    /// The name of the switch that shows the position's overlay.
    overlay: String,
    /// Why a count of turns differs from the free squares.
    count_note: Option<String>,
    /// Whether a drawing of it can be traced back into a game.
    traced: Option<bool>,
    /// Its own formats for records, besides PGN and JSON.
    formats: Option<Vec<String>>,
    /// The sites whose records it reads.
    sources: Option<Vec<String>>,
    /// For each reason that the board gives.
    endings: BTreeMap<String, EndingWords>,
    presets: Vec<Preset>,
    options: Vec<SetupOption>,
    rules: Vec<Rule>,
    command_line: Option<CommandLine>,
}

/// `{name}` is the loser.
#[derive(ToSchema)]
struct EndingWords {
    text: String,
    to_loser: Option<String>,
    /// Where the loser made the last turn.
    by_loser: Option<String>,
}

#[derive(ToSchema)]
struct Preset {
    name: String,
    note: String,
    /// A spec in its standard form.
    game: String,
    /// Turns to show, with spaces between them.
    after: Option<String>,
}

#[derive(ToSchema)]
struct Rule {
    title: String,
    text: String,
    game: String,
    after: Option<String>,
    /// Says what is our reading of the rules.
    ours: Option<String>,
    /// Whether it gets a link to play it.
    variant: Option<bool>,
    overlay: Option<bool>,
}

/// One option of the spec, as a control of the set-up page.
#[derive(ToSchema, serde::Serialize)]
struct SetupOption {
    key: String,
    label: String,
    /// Options that a change of this one removes, where no control of theirs can adapt them.
    clears: Option<Vec<String>>,
    /// What to say if a spec with this option is refused.
    problem: Option<String>,
    /// An option without which this one is hidden, and whose value must hold this one's.
    needs: Option<String>,
    #[serde(flatten)]
    control: Control,
}

#[derive(ToSchema, serde::Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Control {
    /// `WxH`.
    Size { min: Vec<u32>, max: Vec<u32>, step: u32 },
    /// At most the ground's width less `inside_width`, where that is given.
    Number { default: u32, min: u32, max: u32, step: u32, inside_width: Option<u32> },
    /// On or off.
    Flag,
    /// Each value with its name. The first is the default.
    Choice { values: Vec<(String, String)> },
    /// Repeated `X/Y-X/Y`, from the ground's bottom left corner.
    Lines { help: String },
    /// Rows joined by `/`. `marks` has a letter for each seat, and `seats` is the option that counts them.
    Position { help: String, marks: String, blocked: String, seats: String },
}

/// What the command line's help and boards say.
#[derive(ToSchema)]
struct CommandLine {
    name: String,
    syntax: String,
    sample: String,
    examples: Vec<String>,
    legend: Option<Vec<String>>,
    endings: Option<BTreeMap<String, String>>,
}

/// Its words are the messages `lesson.NAME.*`, and so are a step's.
#[derive(ToSchema)]
pub struct Lesson {
    name: String,
    steps: Vec<LessonStep>,
}

#[derive(ToSchema)]
struct LessonStep {
    name: String,
    game: String,
    after: Option<String>,
    goal: LessonGoal,
    /// The place that is ringed, where the turn must end.
    aim: Option<String>,
    /// A place that is ringed in red.
    avoid: Option<String>,
    /// A step with this effect ends the turn early, before the rest has been taught.
    until: Option<Effect>,
    /// For the goal `forces`: every turn that reaches it.
    solutions: Option<Vec<String>>,
    /// A turn that will do. Without it, the computer is asked.
    hint: Option<String>,
    /// Makes it a whole game, against the computer at this level.
    level: Option<u8>,
    overlay: Option<bool>,
}

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
enum LessonGoal {
    Alive,
    Safe,
    Win,
    Winning,
    Forces,
}
