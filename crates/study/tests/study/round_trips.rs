//! What we write reads back the same, in every format.

use quadrille_games::{Reason, Seat};
use quadrille_study::Format;

use crate::*;

const SGF: Format = Format::Foreign("sgf");
const FORMATS: [Format; 3] = [Format::Pgn, Format::Json, SGF];

/// Everything that a record holds. The order of tags is not part of it.
fn contents(record: &Record) -> serde_json::Value {
    serde_json::to_value(record).unwrap()
}

#[track_caller]
pub fn assert_round_trips(original: &Record) {
    for format in FORMATS {
        let fits = format != SGF || original.game().kind().name() == "amazons" && original.game().seats() == 2;
        let written = original.write(format);
        assert_eq!(written.is_ok(), fits);
        if let Ok(written) = written {
            let again = reading(&written.text);
            assert_eq!(contents(&again.record), contents(original), "{}", written.text);
            assert_eq!(again.notes, [], "{}", written.text);
        }
    }
}

#[test]
fn version_1_is_written_as_it_always_was_but_with_the_whole_roster() {
    let unknown = "[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White";
    assert_eq!(record(sample("ours")).to_pgn(), str::from_utf8(sample("ours")).unwrap().replace("[White", unknown));
    let ours = record(sample("ours"));
    assert_eq!(ours.names()[0], r#"Ada [the "bold"] \o/"#);
    assert_eq!(ours.main_line().turns[0].comment, r"C:\games [1] {braces}");
    let json = record(sample("json"));
    assert_eq!(json.ending().unwrap().reason, Some(Reason::Time));
    assert!(json.to_pgn().ends_with("[Unfinished \"5\"]\n\n1. 0 2? {Sideways.} (1... 3) 1-0\n\n"));
}

#[test]
fn pgn_starts_with_the_seven_tag_roster_for_any_number_of_players() {
    for spec in ["soccer", "amazons:players=3", "amazons:players=4"] {
        let pgn = Record::new(&game_after(spec, "")).with_tag("Odd", "x").with_names(["Ada"]).to_pgn();
        let names: Vec<_> = pgn.lines().take(7).map(|line| line[1..].split(' ').next().unwrap()).collect();
        assert_eq!(names, ["Event", "Site", "Date", "Round", "White", "Black", "Result"]);
    }
}

#[test]
fn sgfs_time_is_a_number() {
    for (control, written) in
        [("300+3", "TM[300]OT[3 fischer]"), ("0.5", "TM[0.5]"), ("40/9000", "QT[TimeControl:40/9000]")]
    {
        let timed = Record::new(&game_after("amazons", "")).with_tag("TimeControl", control);
        assert!(timed.write(SGF).unwrap().text.contains(&format!("\nQV[1]QG[amazons]{written}\n")));
        assert_round_trips(&timed);
    }
    assert_eq!(record("(;GM[18]QV[1]QG[amazons]TM[300+3])").tag("TimeControl"), Some("300+3"));
}

#[test]
fn only_a_ruling_overrules_the_board() {
    let won = Record::new(&game_after("amazons:board=o1x", "a1-b1/a1"));
    assert_eq!(winner(&won.clone().with_result(Some(Seat::SECOND), Reason::Time)), Some(1));
    let corrected = won.with_result(Some(Seat::SECOND), Reason::Ruling);
    assert_eq!(winner(&corrected), Some(2));
    assert_round_trips(&corrected);
}

#[test]
fn every_sample_survives_every_format() {
    for (_, text) in SAMPLES {
        read_all(text).into_iter().for_each(|reading| assert_round_trips(&reading.unwrap().record));
    }
}

#[test]
fn sgf_says_what_it_cannot_hold() {
    let sgf = |spec| Record::new(&game_after(spec, "")).write(SGF);
    assert!(sgf("soccer").unwrap_err().to_string().contains("only Amazons for two"));
    assert_translated(&sgf("soccer").unwrap_err().into());
    let unknown = "doc".parse::<Format>().unwrap_err().to_string();
    assert_eq!(unknown, "there is no format \"doc\": the formats are pgn, sgf and json");
    assert!(sgf("amazons:paper").unwrap().notes[0].to_string().contains("no paper rule"));
    let plain = Record::new(&game_after("amazons", "d1-d7/g7")).write(SGF).unwrap();
    assert!(plain.notes.is_empty() && plain.text.contains("AB[ag][jg][dj][gj]") && plain.text.contains(";B[djddgd]"));
}

#[test]
fn a_tag_cannot_pose_as_a_field() {
    let posing = Record::new(&game_after("soccer", "0")).with_tag("Result", "1-0").with_tag("a\"]\n[Game", "\"]\n0-1");
    assert_eq!(record(posing.to_pgn()).ending(), None);
    assert_round_trips(&posing);
}

fn awkward_text(random: &mut fastrand::Rng) -> String {
    let pieces =
        ["]", "[", "\\", "\"", "}", "{", "(", ")", ";", "\n", " ", "ő", "Ж", "1-0", "%", ":", "[Game \"x\"]", "–"];
    (0..random.usize(..8)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

/// A line as JSON, with comments and variations.
fn annotated(game: &Game, depth: usize, random: &mut fastrand::Rng) -> serde_json::Value {
    let (mut game, first) = (game.clone(), game.turns().len());
    play_randomly(&mut game, random.usize(1..if depth == 0 { 40 } else { 4 }), random);
    let mut annotations = Vec::new();
    for ply in first..game.turns().len() {
        if random.usize(..4) == 0 {
            let count = if depth < 3 { random.usize(..3) } else { 0 };
            let variations: Vec<_> = (0..count).map(|_| annotated(&game.rewound(ply), depth + 1, random)).collect();
            let (mark, comment) = (random.choice([None, Some("!"), Some("??"), Some("?!")]), awkward_text(random));
            let turn = ply - first + 1;
            annotations
                .push(serde_json::json!({"turn": turn, "mark": mark, "comment": comment, "variations": variations}));
        }
    }
    serde_json::json!({"turns": game.turns()[first..], "comment": awkward_text(random), "annotations": annotations})
}

#[test]
fn random_annotated_games_survive_every_format() {
    let specs = [
        "soccer",
        "soccer:size=4x4,halfway,goals=3",
        "amazons:size=6x5",
        "amazons:size=5x5,paper",
        "amazons:size=6x6,players=3",
        "amazons:size=6x6,players=4",
        "amazons:board=o3/1*2/3x,turn=x",
    ];
    let mut random = fastrand::Rng::with_seed(6);
    let others = quadrille_games::KINDS.iter().filter(|kind| kind.notation().is_none()).map(|kind| kind.name());
    for spec in specs.into_iter().chain(others).cycle().take(210) {
        let game = game_after(spec, "");
        let mut json = serde_json::json!({ "game": spec });
        json.as_object_mut().unwrap().append(annotated(&game, 0, &mut random).as_object_mut().unwrap());
        let original = record(json.to_string())
            .with_names([awkward_text(&mut random), awkward_text(&mut random), awkward_text(&mut random)])
            .with_result(random.choice([None, Some(Seat::from_index(game.seats() - 1))]).unwrap(), Reason::Ruling)
            .with_tag("Event", awkward_text(&mut random))
            .with_tag("Odd", awkward_text(&mut random));
        assert_round_trips(&original);
    }
}
