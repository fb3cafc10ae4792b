//! Bad records: each is named, and spoils no other.

use crate::*;

const GOOD: &str = "[Game \"soccer\"]\n\n1. 0 2 *\n";

#[test]
fn an_error_names_line_turn_and_reason_and_hides_no_other_game() {
    for (text, message) in [
        ("0 2\n53 4 0", "line 2, turn 5: illegal turn \"0\""),
        ("0 2 5 1", "line 1, turn 3: illegal turn \"5\""),
        ("02 53", "line 1, turn 1: illegal turn \"02\""),
        ("02\n53\n1", "line 1, turn 1: illegal turn \"02\""),
        ("02537", "line 1, turn 4: illegal turn \"7\""),
        ("0 0 0 0 0 0\n4", "line 2, turn 7: illegal turn \"4\": the game is over"),
        ("0 2l 2\n53", "line 1, turn 2: illegal turn \"2l\""),
        ("1. 0 2 2. 58", "line 1, turn 3: illegal turn \"58\""),
        ("0 2 1-0 53", "line 1: \"53\" stands after the result"),
        ("D10-D7xG7", "line 1, turn 1: illegal turn \"D10-D7xG7\" (read as \"d10-d7/g7\")"),
        ("d1-d7/g7 g10-g8 g1-g2/g3", "line 1, turn 2: illegal turn \"g10-g8\""),
        ("d1-d7/g7 g10-g8", "line 1, turn 2: illegal turn \"g10-g8\""),
        ("[Game \"soccer\"]\n1. 0 2 2. 5 *", "line 2, turn 3: illegal turn \"5\""),
        ("[Game \"soccer\"]\n\nnothing here", "line 3, turn 1: \"nothing here\" is no list of turns"),
        ("[Game \"chess\"]\n1. e4 *", "line 1: unknown game \"chess\""),
        ("[Game \"soccer\"]\n[FormatVersion \"2\"]\n*", "line 2: the format version is \"2\""),
        ("[Game \"soccer\"]\n[White \"Ada\n*", "line 2: the tag"),
        ("[Result \"1-0\"]\n0 0-1", "line 2: the result 0-1 differs from the Result tag"),
        ("0 0-0-1", "line 1: \"0-0-1\" is no result of 2 players"),
        ("0 (1 5) 2", "line 1, turn 2: in a variation, illegal turn \"5\""),
        ("0 (1 2", "line 1: a variation of the game that starts here is never closed"),
        ("0 2)", "line 1: a \")\" closes no variation"),
        ("0\n{open 2", "line 2: the comment that opens here is never closed"),
        ("(;GM[1];B[aa])", "line 1: GM is \"1\""),
        ("(;GM[18]\n;B[djddgd]\n;B[gagcfc])", "line 3, turn 2: illegal turn \"gagcfc\": it is not B's turn"),
        ("(;GM[18];B[djdd];W[gagcfc])", "line 1, turn 1: illegal turn \"djdd\""),
        ("(;GM[18];B[djddzz])", "line 1, turn 1: illegal turn \"djddzz\""),
        ("(;GM[18];B[djddgd];AA[aa])", "line 1, turn 2: AA changes the board"),
        ("(;GM[18]SZ[21])", "line 1: the size \"21\""),
        ("3q2q3/10/9/Q8Q w", "line 1: bad FEN"),
        ("{\"game\":\"soccer\",\"turns\":[\"0\",\"4\"]}", "line 1, turn 2: illegal turn \"4\""),
        ("{\"game\":\"soccer\",\n\"turns\":7}", "line 2: bad JSON record"),
        ("{\"game\":\"soccer\",\"turns\":[],\"winner\":3}", "line 1: the winner is none"),
    ] {
        let games = read_all(format!("{text}\n\n{GOOD}"));
        let error = games[0].as_ref().map(|reading| reading.record.to_pgn()).expect_err(text).to_string();
        assert!(error.starts_with(message), "{text:?} gave {error:?}");
        assert!(games.len() == 2 && games[1].is_ok(), "{text:?} gave {games:?}");
        assert_translated(&games[0].as_ref().unwrap_err().reason);
    }
}

#[test]
fn an_error_is_wholly_in_the_asked_language() {
    for text in [
        "0 4",
        "0 (1 5) 2",
        "d1-d10/g7",
        "soccer:size=3x3",
        "Pitch 99x99\n0 2",
        "(;GM[18]QG[amazons:size=1x1])",
        "(;GM[18]SZ[3]AB[aa])",
        "3q2q3/10/9/Q8Q w",
        "{\"game\":\"soccer\",\"turns\":7}",
        "{\"game\":\"soccer\",\"turns\":[",
    ] {
        // Ukrainian has its own letters, so English shows as Latin words in a row.
        let said = read_all(text).remove(0).expect_err(text).reason_in("uk");
        let words: Vec<_> = said.split(' ').map(|word| word.chars().all(|it| it.is_ascii_lowercase())).collect();
        assert!(!said.is_ascii() && !words.windows(2).any(|pair| pair == [true, true]), "{said}");
    }
}

#[test]
fn a_game_that_is_cut_off_does_not_swallow_the_next() {
    for (name, cut) in
        [("sgf", "(;GM[18];B[djd"), ("sgf", "(;GM[18];B[djddgd]"), ("json", "{\"game\":\"soccer\",\"turns\":[")]
    {
        let games = read_all([cut.as_bytes(), sample(name)].join(&b'\n'));
        assert!(matches!(games[..], [Err(_), Ok(_)]), "{cut}: {games:?}");
    }
}

#[test]
fn what_is_no_record_is_refused() {
    for (bytes, message) in [
        (&b""[..], "empty"),
        (b" \r\n\r\n", "empty"),
        (b"Dear diary,\nit rained.", "is no game that we can read"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not a text file"),
        (b"\xff\xfe\0\0\x30\0\0\0", "UTF-32"),
        (b"0\0 \x002\0", "UTF-16"),
    ] {
        let games = read_all(bytes);
        assert!(games.len() == 1 && games[0].as_ref().unwrap_err().reason.to_string().contains(message), "{games:?}");
    }
}

#[test]
fn limits_hold_and_reading_goes_on_after_them() {
    let nested = |depth| format!("0 {}{}", "(1 ".repeat(depth), ")".repeat(depth));
    let deepest = record(nested(64));
    let json = deepest.write(quadrille_study::Format::Json).unwrap().text;
    assert_eq!(record(json).main_line(), deepest.main_line());
    for (text, message) in [
        (nested(65), "nested at most 64"),
        (nested(500_000), "nested at most 64"),
        (format!("0 {}", "(1) ".repeat(20_000)), "at most 20000 turns"),
        (format!("0 {}", ",".repeat(200_000)), "at most 200000 words"),
        (format!("0 {{{}}}", "long ".repeat(1_000_000)), "the limit is 1048576 bytes"),
        (format!("(;GM[18]{}{}", "(;".repeat(100_000), ")".repeat(100_001)), "nested at most 20000"),
        (format!("{{\"game\":{}{}}}", "[".repeat(100_000), "]".repeat(100_000)), "nested at most 64"),
        ((0..300).map(|tag| format!("[T{tag} \"\"]\n")).collect::<String>() + "0", "at most 256 tags"),
    ] {
        let games = read_all(format!("{text}\n\n{GOOD}"));
        assert!(
            games[0].as_ref().is_err_and(|error| error.reason.to_string().contains(message)),
            "{message}: {:?}",
            games[0]
        );
        assert!(games.len() == 2 && games[1].is_ok(), "{message}");
    }
    let endless = quadrille_study::read(std::io::repeat(b'0'), &ReadOptions::default()).next().unwrap();
    assert!(endless.unwrap_err().reason.to_string().contains("too long"));
}
