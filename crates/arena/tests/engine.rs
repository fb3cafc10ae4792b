//! The engine's side of each protocol, from scripts of input.

use std::time::Duration;

use quadrille_arena::{EngineSettings, Protocol, serve};
use quadrille_games::{Game, Level, start};

const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

/// The lines of output, and the complaints made elsewhere.
fn talk(protocol: Protocol, input: impl AsRef<[u8]>) -> (Vec<String>, Vec<String>) {
    let mut settings = EngineSettings::default();
    settings.time = Some(Duration::from_millis(5));
    settings.limits.level = Level::new(2).unwrap();
    let (mut output, mut complaints) = (Vec::new(), Vec::new());
    let game = start(protocol.usual_game()).unwrap();
    serve(protocol, game, settings, input.as_ref(), &mut output, |line| complaints.push(line.to_owned())).unwrap();
    (String::from_utf8(output).unwrap().lines().map(str::to_owned).collect(), complaints)
}

fn after<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(start)).collect()
}

fn game(spec: &str, turns: &[&str]) -> Game {
    let mut game = start(spec).unwrap();
    turns.iter().for_each(|turn| game.play(turn).unwrap());
    game
}

#[test]
fn ugi_greets_searches_and_answers_before_it_ends() {
    let (lines, _) =
        talk(Protocol::Ugi, "\u{feff}ugi\r\nisready\n\nuginewgame\nposition startpos moves 0 2\ngo nodes 300");
    assert!(lines.windows(2).any(|pair| pair == ["ugiok", "readyok"]));
    assert!(after(&lines, "info depth ").last().is_some_and(|info| info.contains(" score cp ")));
    game("soccer", &["0", "2", after(&lines, "bestmove ")[0]]);
}

#[test]
fn every_kind_of_go_gets_one_answer() {
    let script =
        "go\ngo depth 1\ngo movetime 0\ngo p1time 100 p2time 100 p1inc 1 p2inc 1\ngo infinite\nstop\nstop\ngo infinite";
    let (lines, _) = talk(Protocol::Ugi, script);
    assert_eq!(after(&lines, "bestmove ").len(), 6);
    assert_eq!(after(&lines, "info string"), [""; 0]);
}

#[test]
fn an_infinite_search_keeps_listening_and_waits_for_stop() {
    let (lines, _) =
        talk(Protocol::Ugi, "position startpos moves 0 0 0 0 0\ngo infinite\nisready\nstop\nquit\nisready");
    assert_eq!(after(&lines, "readyok").len(), 1);
    assert!(lines.last().unwrap().starts_with("bestmove "));
}

#[test]
fn queries_follow_the_position() {
    let queries = "query p1turn\nquery gameover\nquery result";
    let script = format!("{queries}\nposition startpos moves 0 0 0 0 0 0\n{queries}\ngo");
    let (lines, _) = talk(Protocol::Ugi, script);
    assert_eq!(after(&lines, "response "), ["true", "false", "none", "false", "true", "p1win"]);
    assert_eq!(after(&lines, "bestmove "), ["(none)"]);
}

#[test]
fn the_game_can_be_changed() {
    let (lines, _) =
        talk(Protocol::Ugi, "setoption name game value amazons:size=5x5\ngo\nposition fen soccer:size=4x4 moves 0\ngo");
    let turns = after(&lines, "bestmove ");
    game("amazons:size=5x5", &turns[..1]);
    game("soccer:size=4x4", &["0", turns[1]]);
}

#[test]
fn bad_lines_are_reported_and_change_nothing() {
    let long = "x".repeat(600_000);
    let bad = [
        "dance",
        "position",
        "position startpos moves 0 4",
        "position fen chess",
        "query colour",
        "setoption name Threads value 0",
        "setoption name Colour value red",
        &long,
    ];
    let script = format!("position startpos moves 0\n{}\nquery p2turn\n", bad.join("\n"));
    let (lines, _) = talk(Protocol::Ugi, [b"\xff\x00\n", script.as_bytes()].concat());
    assert_eq!(after(&lines, "info string error: ").len(), bad.len() + 1, "{lines:?}");
    assert_eq!(lines.last().unwrap(), "response true");
}

#[test]
fn uci_speaks_as_fairy_stockfish_does() {
    let script = "uci\nsetoption name UCI_Variant value amazons\nposition startpos moves d1d7,d7g7\nquery p1turn\n\
                  position fen Q*q/**1 b - - 1 1\ngo wtime 50 btime 50";
    let (lines, _) = talk(Protocol::Uci, script);
    assert!(lines.contains(&"uciok".to_owned()));
    assert_eq!(after(&lines, "response "), ["false"]);
    assert_eq!(after(&lines, "bestmove "), ["c2c1,c1c2"]);
}

#[test]
fn go_perft_counts_under_each_turn_and_does_not_search() {
    let script =
        "go perft 1\nposition fen Q2/3/2q w\ngo perft 2\nposition fen Q*q w\ngo perft 3\ngo perft\ngo perft 0\nquit";
    let (lines, _) = talk(Protocol::Uci, script);
    let small = game("amazons:board=o2/3/2x", &[]).perft(2);
    assert_eq!(after(&lines, "Nodes searched: "), ["2176", &small.to_string(), "0"]);
    assert!(lines[..2176].contains(&"d1d7,d7g7: 1".to_owned()));
    assert_eq!(lines[2176..2179], ["", "Nodes searched: 2176", ""]);
    let reply_count = game("amazons:board=o2/3/2x", &["a3-b3/b2"]).perft(1);
    assert_eq!(after(&lines, "a3b3,b3b2: "), [reply_count.to_string()]);
    assert_eq!((after(&lines, "info string error: perft").len(), after(&lines, "bestmove").len()), (2, 0));
    assert_eq!(
        after(&talk(Protocol::Ugi, "go perft 2").0, "Nodes searched: "),
        [game("soccer", &[]).perft(2).to_string()]
    );
}

#[test]
fn codingame_plays_either_side_and_survives_noise() {
    let (lines, complaints) = talk(Protocol::Codingame, "0\n1\n-\n");
    game("soccer", &[&lines[0]]);
    assert_eq!((lines.len(), complaints.len()), (1, 0));

    let (lines, complaints) = talk(Protocol::Codingame, "hello\n1\nwhat\n1\n-\n2\n00\n1\n?\n3\n");
    game("soccer", &["3", &lines[0]]);
    assert_eq!((lines.len(), complaints.len()), (1, 5), "{complaints:?}");
}

fn turn_of_botzone(numbers: impl Iterator<Item = u64>) -> String {
    let numbers: Vec<u64> = numbers.collect();
    let square = |at: usize| format!("{}{}", char::from(b'a' + numbers[at] as u8), numbers[at + 1] + 1);
    format!("{}-{}/{}", square(0), square(2), square(4))
}

#[test]
fn botzone_reads_a_history_in_the_simple_form() {
    let (lines, complaints) =
        talk(Protocol::Botzone, "2\n-1 -1 -1 -1 -1 -1\nnoise\n2 0 2 4 4 4\n0 5 1 5 1 0\n9 9 9 9 9 9\n");
    let turn = turn_of_botzone(lines[0].split(' ').map(|number| number.parse().unwrap()));
    game("amazons:size=8x8", &["c1-c5/e5", "a6-b6/b1", &turn]);
    assert_eq!(lines[1..], [KEEP_RUNNING]);
    assert_eq!(complaints.len(), 2);
}

#[test]
fn botzone_answers_json_with_json() {
    let request = r#"{"requests":[{"x0":2,"y0":0,"x1":2,"y1":4,"x2":4,"y2":4}],"responses":[],"time_limit":1}"#;
    let (lines, complaints) = talk(Protocol::Botzone, format!("{{\"requests\":[]}}\n{{\n{request}\n"));
    let reply: serde_json::Value = serde_json::from_str(&lines[0]).unwrap();
    let numbers = ["x0", "y0", "x1", "y1", "x2", "y2"].map(|key| reply["response"][key].as_u64().unwrap());
    game("amazons:size=8x8", &["c1-c5/e5", &turn_of_botzone(numbers.into_iter())]);
    assert_eq!(complaints.len(), 2);
}

#[test]
fn botzones_saved_data_is_no_request_and_is_handed_back() {
    let (lines, complaints) = talk(Protocol::Botzone, "1\n2 0 2 4 4 4\nsome data\n{\"book\":1}\nits second line\n");
    assert_eq!((lines.len(), complaints), (2, vec![]));
    let request = r#"{"requests":[{"x0":2,"y0":0,"x1":2,"y1":4,"x2":4,"y2":4}],"data":"a","globaldata":{"b":[1]}}"#;
    assert!(talk(Protocol::BotzoneJson, request).0[0].ends_with(r#"},"data":"a","globaldata":{"b":[1]}}"#));
}

#[test]
fn a_protocol_refuses_a_game_without_its_dialect() {
    let refusal = |protocol: Protocol, spec| protocol.check(&game(spec, &[])).unwrap_err().to_string();
    assert_eq!(refusal(Protocol::Uci, "soccer"), "uci is for two-player amazons, not soccer: ugi plays every game");
    assert!(refusal(Protocol::Codingame, "amazons").starts_with("codingame is for two-player soccer, not amazons"));
    assert!(refusal(Protocol::BotzoneJson, "amazons:players=3").contains("two-player amazons:size=8x8"));
}

#[test]
fn options_are_set_and_shown() {
    let names = ["Threads", "Hash", "Level", "MultiPV", "Seed", "Move Overhead"];
    let script: String = names.iter().map(|name| format!("setoption name {name} value 3\n")).collect();
    let (lines, _) = talk(Protocol::Ugi, script + "ugi\nsetoption name Level value 10\ngo nodes 300");
    for name in names {
        assert_eq!(after(&lines, &format!("option name {name} type spin default 3 ")).len(), 1, "{name}");
    }
    assert!(lines[lines.len() - 2].contains(" multipv 3 "), "{lines:?}");
}

#[test]
fn no_jumble_of_protocol_words_upsets_it() {
    let words = "position startpos fen moves query result setoption name value Game Level uginewgame stop 0 1 - -1 2 7 127 \
                 d1d7,d7g7 a1 , / Qq 99999999999 é { } \n \n \n \n";
    let words: Vec<&str> = words.split(' ').collect();
    let mut rng = fastrand::Rng::with_seed(3);
    let jumble: Vec<&str> = (0..20_000).map(|_| words[rng.usize(..words.len())]).collect();
    let script = jumble.join(" ") + "\nisready";
    for protocol in [Protocol::Ugi, Protocol::Uci] {
        assert_eq!(talk(protocol, &script).0.last().unwrap(), "readyok");
    }
    for protocol in [Protocol::Codingame, Protocol::Botzone] {
        assert!(talk(protocol, &script).1.last().unwrap().contains("isready"));
    }
}
