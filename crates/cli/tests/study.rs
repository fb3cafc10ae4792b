//! `check`, `convert`, `review` and `puzzles`, run as a script would run them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

const ONE_BAD_GAME: &str = "[Game \"soccer\"]\n0 4 *\n\n[Game \"soccer\"]\n0 0 0 0 0 0 1-0\n";

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn folder_with_games() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), ONE_BAD_GAME).unwrap();
    folder
}

#[test]
fn check_names_the_bad_game_and_reads_on() {
    let (status, output, _) = run(folder_with_games().path(), "check games.pgn --json");
    let [bad, good] = &lines(&output)[..] else { panic!("{output}") };
    assert!(bad["error"].as_str().unwrap().starts_with("games.pgn, line 2, turn 2: illegal turn \"4\""));
    assert_eq!((status, &bad["valid"], &good["valid"], &good["winner"]), (1, &json!(false), &json!(true), &json!(1)));
}

#[test]
fn convert_replaces_a_file_only_with_a_whole_one() {
    let folder = folder_with_games();
    let (folder, out) = (folder.path(), folder.path().join("out.json"));
    fs::write(&out, "old").unwrap();
    assert_eq!(run(folder, "convert games.pgn --to json -o out.json").0, 1);
    assert_eq!((fs::read_to_string(&out).unwrap().as_str(), fs::read_dir(folder).unwrap().count()), ("old", 2));
    run(folder, "convert games.pgn --to json -o out.json --skip-bad");
    assert_eq!(lines(&fs::read_to_string(&out).unwrap()).len(), 1);
}

#[test]
fn review_gives_a_line_for_each_turn_of_each_good_game() {
    let (status, output, errors) = run(folder_with_games().path(), "review games.pgn --nodes 500 --json");
    let turns = lines(&output);
    assert_eq!((status, turns.len(), errors.contains("line 2, turn 2")), (1, 6, true));
    assert_eq!((&turns[5]["ply"], &turns[5]["turning_point"], &turns[5]["record"]), (&json!(5), &json!(5), &json!(2)));
    assert_eq!(turns[5]["why"], "This puts the ball in your own goal.");
}

#[test]
fn puzzles_come_in_the_number_theme_and_grade_asked_for() {
    let here = Path::new(".");
    let (status, output, _) = run(here, "puzzles amazons:size=5x5 --count 2 --theme fill --difficulty 2 --json");
    let kinds: Vec<_> = lines(&output).iter().map(|puzzle| json!([puzzle["theme"], puzzle["difficulty"]])).collect();
    assert_eq!((status, kinds), (0, vec![json!(["fill", 2]); 2]));
    assert_eq!(run(here, "puzzles soccer --theme fill").0, 2);
    assert_eq!(run(here, "puzzles amazons:players=3").0, 2);
    assert_eq!(run(here, "puzzles amazons:board=o1x").0, 1);
}
