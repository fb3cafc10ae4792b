//! `quadrille sheet` and `quadrille render`. PDFs are read back with Poppler.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        // The third turn misses an open goal.
        let record =
            "[Game \"soccer:size=4x4\"]\n[White \"Ґалина) \\\\ (Ő\"]\n[Black \"Łucja <i>\"]\n\n1. 0 0 2. 3 1-0\n";
        fs::write(folder.0.path().join("game.pgn"), record).unwrap();
        folder
    }

    /// The exit code and standard error.
    fn run(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    fn make(&self, arguments: &str) -> Vec<u8> {
        let (code, errors) = self.run(arguments);
        assert_eq!(code, 0, "{arguments}: {errors}");
        fs::read(self.0.path().join(arguments.rsplit(' ').next().unwrap())).unwrap()
    }

    /// Checks what a Poppler tool says of `out.pdf`.
    fn assert_reads(&self, tool: &str, expected: &[&str]) {
        let arguments = if tool == "pdftotext" { &["out.pdf", "-"][..] } else { &["out.pdf"] };
        let output = Command::new(tool).args(arguments).current_dir(&self.0).output();
        let output =
            output.unwrap_or_else(|error| panic!("{tool} is needed: install Poppler (poppler-utils): {error}"));
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let said = String::from_utf8(output.stdout).unwrap();
        expected.iter().for_each(|words| assert!(said.contains(words), "{words} is not in {said}"));
    }
}

#[test]
fn boards_are_a_pdf_with_its_font_in_each_language() {
    let folder = Folder::new();
    for (call, title) in
        [("soccer --lang hu", "Papírfoci"), ("soccer --lang pl", "Piłkarzyki"), ("amazons --lang uk", "Амазонки")]
    {
        folder.make(&format!("sheet {call} -o out.pdf"));
        folder.assert_reads("pdftotext", &[title]);
    }
    folder.assert_reads("pdfinfo", &["(A4)"]);
    folder.assert_reads("pdffonts", &["NotoSans-Regular", "yes yes yes"]);
    let letter = "sheet amazons --per-page 2 --grid 5 --page letter -o out.pdf";
    assert_eq!(folder.make(letter), folder.make(letter));
    folder.assert_reads("pdfinfo", &["(letter)"]);
    folder.assert_reads("pdftotext", &["Game 2", "5 mm squares", "amazons:paper"]);
}

#[test]
fn a_record_becomes_a_page_whose_names_stay_text() {
    let folder = Folder::new();
    folder.make("sheet game.pgn --time 50 --lang pl -o out.pdf");
    folder.assert_reads("pdftotext", &["Ґалина) \\ (Ő", "Wygrywa", "Łucja <i>", "3 ruchy", "Kluczowe momenty"]);
}

#[test]
fn the_name_chooses_the_pictures_format() {
    let folder = Folder::new();
    assert!(folder.make("render soccer --after 0 -o out.PNG").starts_with(b"\x89PNG"));
    assert!(folder.make("render game.pgn --size 100 -o out.gif").starts_with(b"GIF89a"));
    let svg = |call| String::from_utf8(folder.make(call)).unwrap();
    assert!(svg("render game.pgn -o out.svg").contains("Łucja &lt;i&gt;"));
    assert!(!svg("render game.pgn --no-names -o out.svg").contains("Łucja"));
}

#[test]
fn a_picture_shows_a_result_off_the_board() {
    let folder = Folder::new();
    let record = "[Game \"soccer\"]\n[White \"Ala\"]\n[Reason \"time\"]\n\n1. 0 0 1-0\n";
    fs::write(folder.0.path().join("late.pgn"), record).unwrap();
    let svg = |flags| String::from_utf8(folder.make(&format!("render late.pgn {flags} -o out.svg"))).unwrap();
    assert!(svg("--dark").contains("Ala wins (on time)"));
    assert!(svg("--no-names").contains("Player 1 wins (on time)"));
    assert!(svg("--names Iga,Ola --lang pl").contains("Wygrywa Iga (na czas)"));
}

#[test]
fn counters_bring_the_classic_rule_to_boards_and_puzzles() {
    let folder = Folder::new();
    for (flags, rule) in [("", "Paper rule"), (" --counters", "Classic rule")] {
        for sheet in ["amazons", "amazons --puzzles 1"] {
            folder.make(&format!("sheet {sheet}{flags} -o out.pdf"));
            folder.assert_reads("pdftotext", &[rule]);
        }
    }
}

#[test]
fn a_refusal_says_why_and_touches_no_file() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("old.pdf"), "kept").unwrap();
    fs::create_dir(folder.0.path().join("folder.png")).unwrap();
    for (call, code, words) in [
        ("sheet soccer:size=40x60 -o old.pdf", 2, "36x48 would fit"),
        ("sheet soccer --per-page 99 -o old.pdf", 2, "At most 12"),
        ("sheet soccer --per-page 0 -o old.pdf", 2, "at least 1"),
        ("sheet soccer --grid 4 -o old.pdf", 2, "from 5 to 30"),
        ("sheet soccer --lang de -o old.pdf", 2, "en, hu, pl, uk"),
        ("sheet game.pgn --per-page 2 -o old.pdf", 2, "played game"),
        ("sheet game.pgn --counters -o old.pdf", 2, "played game"),
        ("render game.pgn --names A,B,C -o out.png", 2, "at most 2"),
        ("sheet soccer --grade 2 -o old.pdf", 2, "--puzzles"),
        ("sheet soccer --puzzles 6 --per-page 2 -o old.pdf", 2, "cannot be used with"),
        ("sheet soccer --puzzles 61 -o old.pdf", 2, "from 1 to 60"),
        ("sheet soccer --puzzles --public-url school.test -o old.pdf", 2, "http://"),
        ("sheet chess -o old.pdf", 2, "unknown game"),
        ("sheet soccer -o out.png", 2, ".pdf"),
        ("sheet soccer -o missing/out.pdf", 1, "cannot write missing/out.pdf"),
        ("render soccer -o folder.png", 1, "cannot write folder.png"),
        ("render soccer -o out.jpg", 2, ".svg, .png or .gif"),
        ("render soccer --size 100000 -o out.png", 2, "4096"),
        ("render soccer --after 9 -o out.png", 1, "\"9\""),
        ("render missing.pgn -o out.png", 1, "missing.pgn"),
        ("render game.pgn --after 0 -o out.png", 2, "--after"),
    ] {
        let (actual, errors) = folder.run(call);
        assert!(actual == code && errors.contains(words), "{call}: {actual} {errors}");
    }
    assert_eq!(fs::read(folder.0.path().join("old.pdf")).unwrap(), b"kept");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}
