//! `explore`, run as a script would run it.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// The second game mirrors the first, and the third repeats it.
const GAMES: &str = r#"
[Game "amazons"]
d1-d7/g7 d10-d8/c8 a4-b4/b5 g10-g9/h9 1-0

[Game "amazons"]
j4-i4/i5 g10-g8/h8 g1-g7/d7 d10-d9/c9 0-1

[Game "soccer:size=6x8"]
4 *

[White "Ala"] [Black "Ola"] [WhiteElo "1900"] [BlackElo "2000"]
1 0 2 1-0

[White "Ola"] [Black "Ala"]
7 0 6 0-1

[White "Ala"] [Black "Ola"] [WhiteElo "1900"] [BlackElo "2000"]
1 0 2 1-0

[White "Ela"]
0 1 1/2-1/2

[White "Ela"]
0 *
"#;

/// Runs it on a file of these games. Gives the exit status, standard output and standard error.
fn explore(games: &str, arguments: &[&str], input: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.pgn"), games).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
    command.args(["explore", "games.pgn"]).args(arguments).current_dir(&folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let (output, text) = (child.wait_with_output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn parsed(output: &str) -> Value {
    output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

#[track_caller]
fn lines(games: &str, arguments: &[&str]) -> Value {
    let (status, output, errors) = explore(games, &[arguments, &["--json"]].concat(), "");
    assert_eq!(status, 0, "{errors}");
    parsed(&output)
}

fn line(turn: &str, games: u32, wins: [u32; 2], draws: u32) -> Value {
    json!({"turn": turn, "games": games, "wins": wins, "draws": draws})
}

#[test]
fn turns_come_commonest_first_and_as_the_asker_sees_them() {
    assert_eq!(lines(GAMES, &[]), json!([line("1", 3, [2, 1], 0), line("0", 2, [0, 0], 1)]));
    assert_eq!(lines(GAMES, &["--after", "7 0"]), json!([line("6", 3, [2, 1], 0)]));
    assert_eq!(lines(GAMES, &["--after", "7 0 6"]), json!([]));
    let transposed = ["--game", "amazons", "--after", "g1-g7/d7 g10-g8/h8 j4-i4/i5"];
    let amazons = &GAMES[..GAMES.find("[Game \"soccer").unwrap()];
    assert_eq!(lines(amazons, &transposed), json!([line("d10-d9/c9", 2, [1, 1], 0)]));
    assert_eq!(lines(amazons, &transposed[2..]), lines(amazons, &transposed));
    assert!(explore(GAMES, &[], "").2.contains("several variants; this is soccer,"));
}

#[test]
fn games_are_chosen_by_player_rating_and_novelty() {
    assert_eq!(lines(GAMES, &["--player", "ala", "--seat", "2"]), json!([line("7", 1, [0, 1], 0)]));
    assert_eq!(lines(GAMES, &["--min-rating", "1950"]), json!([line("1", 2, [2, 0], 0)]));
    assert_eq!(lines(GAMES, &["--max-rating", "1950", "--unique"]), json!([line("1", 1, [1, 0], 0)]));
}

#[test]
fn the_table_has_shares_of_the_finished_games() {
    let table = "\
turn  games  played  seat 1 won  seat 2 won  drawn  unfinished
1         3     60%         67%         33%     0%           0
0         2     40%          0%          0%   100%           1
";
    assert_eq!(explore(GAMES, &[], "").1, table);
}

#[test]
fn a_bad_game_is_named_and_the_others_count() {
    let (status, output, errors) = explore("[Game \"soccer\"]\n0 4 *\n\n[Game \"soccer\"]\n2 *", &["--json"], "");
    assert_eq!((status, parsed(&output)), (1, json!([line("2", 1, [0, 0], 0)])));
    assert!(errors.contains("games.pgn, line 2, turn 2"), "{errors}");
    let status = |arguments: &str| explore(GAMES, &Vec::from_iter(arguments.split(' ')), "").0;
    assert_eq!(["--after 9", "missing.pgn", "--positions missing.txt"].map(status), [1; 3]);
    assert_eq!(["--game chess", "--seat 1", "--min-rating 2 --max-rating 1", "- --positions -"].map(status), [2; 4]);
}

#[test]
fn one_import_answers_for_many_positions() {
    let (status, output, errors) = explore(GAMES, &["--positions", "-", "--json"], "0 4\n7 0\n\n");
    let answers = parsed(&output);
    assert!(status == 1 && errors.contains("line 1 of --positions") && answers[0]["error"].is_string(), "{errors}");
    assert_eq!(answers[1], json!({"after": ["7", "0"], "turns": [line("6", 3, [2, 1], 0)]}));
    assert_eq!(answers[2]["turns"], lines(GAMES, &[]));
}

#[test]
fn every_real_game_counts_once() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/records/kurnik-strong.txt");
    let Ok(games) = std::fs::read_to_string(path) else {
        // The test harness would swallow `eprintln!`.
        return drop(writeln!(std::io::stderr(), "skipped: ../shared/records/kurnik-strong.txt is absent"));
    };
    let lines = lines(&games, &[]);
    let sum =
        |seat: usize| lines.as_array().unwrap().iter().map(|line| line["wins"][seat].as_u64().unwrap()).sum::<u64>();
    // Kurnik gives seat 2's points first.
    let written = ["[Result \"0-1\"]", "[Result \"1-0\"]"].map(|result| games.matches(result).count() as u64);
    assert_eq!(([sum(0), sum(1)], lines.as_array().unwrap().len()), (written, 5));
}
