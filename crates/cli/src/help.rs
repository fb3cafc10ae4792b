//! What the command line says about each game: the `command_line` field of its `guide.json`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use quadrille_games::{KINDS, Kind};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GameHelp {
    /// As it stands inside a sentence.
    name: Option<String>,
    /// The spec with all its options.
    syntax: Option<String>,
    /// A spec with an option.
    sample: Option<String>,
    /// Whole lines, each shown by the command that it calls. The first is also on the front page.
    examples: Vec<String>,
    /// The keys of messages that explain the terminal's drawing.
    pub legend: Vec<String>,
    /// For a reason, the key of a message that words it around the `{result}`.
    pub endings: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct About {
    #[serde(default)]
    command_line: GameHelp,
}

static GAMES: LazyLock<BTreeMap<&str, About>> = LazyLock::new(|| {
    let about = |kind: &Kind| serde_json::from_str(kind.guide().about).expect("a guide is well formed");
    KINDS.iter().map(|kind| (kind.name(), about(kind))).collect()
});

pub fn of(kind: &Kind) -> &'static GameHelp {
    &GAMES[kind.name()].command_line
}

/// One field of every game, for which a game's name stands in.
fn each(field: fn(&GameHelp) -> &Option<String>) -> Vec<&'static str> {
    KINDS.iter().map(|kind| field(of(kind)).as_deref().unwrap_or(kind.name())).collect()
}

/// "A, B and C", or with another last word.
fn listed(items: &[&str], word: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} {word} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// A spec of each game, to follow "such as".
pub fn sample_specs() -> String {
    listed(&each(|game| &game.sample), "or")
}

/// Adds the games to the program's help, and their examples to each command's.
pub fn with_games(program: clap::Command) -> clap::Command {
    let first_examples = KINDS.iter().filter_map(|kind| of(kind).examples.first());
    let program = program.about(format!("Play, study and print {}", listed(&each(|game| &game.name), "and")));
    let front_page = format!(
        "Without a command, quadrille serves the app and opens it in your browser.\n\n\
         Game specs:\n  {}\n\nExamples:\n  quadrille",
        each(|game| &game.syntax).join("\n  ")
    );
    first_examples.fold(program.after_help(front_page), with_example).mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        let calls_it = |line: &&String| line.split(' ').skip_while(|word| *word != "quadrille").nth(1) == Some(&name);
        KINDS.iter().flat_map(|kind| &of(kind).examples).filter(calls_it).fold(command, with_example)
    })
}

fn with_example(command: clap::Command, example: &String) -> clap::Command {
    let so_far = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let heading = if so_far.contains("Example") { "" } else { "\n\nExamples:" };
    command.after_help(format!("{so_far}{heading}\n  {example}").trim_start().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_has_commas_before_its_last_word() {
        let lists = [1, 2, 3].map(|count| listed(&["A", "B", "C"][..count], "and"));
        assert_eq!(lists, ["A", "A and B", "A, B and C"]);
    }
}
