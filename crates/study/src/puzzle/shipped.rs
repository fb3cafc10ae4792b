//! The puzzles that come with Quadrille. People's progress and printed sheets refer to their ids,
//! so a set may only grow.

use std::sync::OnceLock;

use super::Puzzle;

/// Each game's puzzles as lines of JSON, made by the example `ship_puzzles`.
const SETS: [(&str, &str); 2] =
    [("soccer", include_str!("../../puzzles/soccer.jsonl")), ("amazons", include_str!("../../puzzles/amazons.jsonl"))];

/// The puzzles of a game such as `soccer`, the easiest first.
pub fn shipped(game: &str) -> &'static [Puzzle] {
    static PARSED: [OnceLock<Vec<Puzzle>>; SETS.len()] = [const { OnceLock::new() }; SETS.len()];
    let parse = |line| serde_json::from_str(line).expect("a shipped puzzle is JSON");
    let index = SETS.iter().position(|&(name, _)| name == game);
    index.map_or(&[], |index| PARSED[index].get_or_init(|| SETS[index].1.lines().map(parse).collect()))
}

/// The shipped puzzle with an id such as `soccer-17`.
pub fn by_id(id: &str) -> Option<&'static Puzzle> {
    shipped(id.rsplit_once('-')?.0).iter().find(|puzzle| puzzle.id == id)
}

/// A game's puzzle of the day, by any running number of days. None comes again before all have come.
pub fn of_day(game: &str, day: u32) -> Option<&'static Puzzle> {
    /// A prime, so that the days visit every puzzle, in a mixed order of grades.
    const STRIDE: u64 = 7_919;
    let puzzles = shipped(game);
    puzzles.get((u64::from(day) * STRIDE).checked_rem(puzzles.len() as u64)? as usize)
}
