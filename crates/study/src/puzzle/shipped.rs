//! The puzzles that come with Quadrille. People's progress and printed sheets refer to their ids,
//! so sets may be added, but none may change.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use quadrille_games::{KINDS, Spec};

use super::Puzzle;

/// Each game's sets as lines of JSON, made by the example `ship_puzzles`. The first has its standard rules.
const SETS: [(&str, &[&str]); 2] = [
    ("soccer", &[include_str!("../../puzzles/soccer.jsonl")]),
    ("amazons", &[include_str!("../../puzzles/amazons.jsonl"), include_str!("../../puzzles/amazons-paper.jsonl")]),
];

/// By id, the first turns that meet a task besides the main line's. Made by the example `ship_solutions`.
static OTHER_SOLUTIONS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../puzzles/solutions.json")).expect("the shipped solutions are JSON")
});

fn parse(line: &str) -> Puzzle {
    let puzzle: Puzzle = serde_json::from_str(line).expect("a shipped puzzle is JSON");
    let name = Spec::parse(&puzzle.game).expect("a shipped puzzle has a game").name();
    let kind = KINDS.iter().find(|kind| kind.name() == name).expect("a shipped puzzle's game is in the catalogue");
    Puzzle { task: puzzle.task.within(kind.guide().texts), ..puzzle }
}

/// The puzzles of a game such as `soccer`, the easiest first.
pub fn shipped(game: &str) -> &'static [Puzzle] {
    static PARSED: [OnceLock<Vec<Puzzle>>; SETS.len()] = [const { OnceLock::new() }; SETS.len()];
    let Some(index) = SETS.iter().position(|&(name, _)| name == game) else { return &[] };
    PARSED[index].get_or_init(|| {
        let mut puzzles: Vec<_> = SETS[index].1.iter().flat_map(|set| set.lines()).map(parse).collect();
        puzzles.sort_by_key(|puzzle| puzzle.difficulty);
        puzzles
    })
}

/// The shipped puzzle with an id such as `soccer-17`.
pub fn by_id(id: &str) -> Option<&'static Puzzle> {
    shipped(id.rsplit_once('-')?.0).iter().find(|puzzle| puzzle.id == id)
}

/// A game's puzzle of the day, by any running number of days. It comes from the set with the standard rules,
/// of which none comes again before all have come.
pub fn of_day(game: &str, day: u32) -> Option<&'static Puzzle> {
    /// A prime, so that the days visit every puzzle, in a mixed order of grades.
    const STRIDE: u64 = 7_919;
    let lines = SETS.iter().find(|&&(name, _)| name == game)?.1.first()?.lines();
    let place = (u64::from(day) * STRIDE).checked_rem(lines.clone().count() as u64)?;
    by_id(&parse(lines.clone().nth(place as usize)?).id)
}

pub(super) fn solutions(puzzle: &Puzzle) -> Option<Vec<String>> {
    let main = by_id(&puzzle.id).filter(|shipped| *shipped == puzzle)?.solution.first()?;
    let others = OTHER_SOLUTIONS.get(puzzle.id.as_str()).into_iter().flatten();
    Some(std::iter::once(main.clone()).chain(others.map(|&turn| turn.to_owned())).collect())
}
