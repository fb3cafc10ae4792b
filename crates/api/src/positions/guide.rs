//! What a game's `guide.json` holds. The API passes it on as it is, and its tests hold every game to this description.
//! What is optional is left out, never null. Words are keys of messages.

#![allow(dead_code, reason = "these types only describe a file")]

use std::collections::BTreeMap;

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
    /// For each seat, the board on which the ladder's first level gives it an advantage.
    head_starts: Option<Vec<HeadStart>>,
    options: Vec<SetupOption>,
    rules: Vec<Rule>,
    /// For each of the computer's levels, a line on how it plays.
    levels: Option<Vec<String>>,
    /// Without it, the game has no ratings.
    rated: Option<Rated>,
    /// Of those that fit, the first is shown.
    tips: Option<Vec<Tip>>,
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
    /// The ladder is played on this board from this level up. Where none has it, on the first.
    from_level: Option<u8>,
}

#[derive(ToSchema)]
struct HeadStart {
    name: String,
    /// A spec in its standard form.
    game: String,
}

#[derive(ToSchema)]
struct Rated {
    /// The specs on which games may be rated, in their standard form. The computer plays them on the first alone.
    boards: Vec<String>,
    /// The fixed rating of each of the computer's levels, from matches on that first board.
    levels: Vec<u32>,
}

/// A rule, told to a beginner when it first matters.
#[derive(ToSchema)]
struct Tip {
    /// `{mark}` is the player's mark.
    text: String,
    /// Messages that the position must all have ready: its notices, and for the next step the prompt, the refusals and
    /// the warnings.
    cues: Vec<String>,
    /// The fewest steps that the turn before must have had.
    last_steps: Option<u32>,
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
