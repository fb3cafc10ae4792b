//! Big files: read in pieces, and by the short cut for lists that programs write.

use quadrille_study::{LARGEST_PIECE, Place, read_piece};

use crate::*;

type Outcome = Result<(usize, String, Vec<Message>), ReadError>;

fn outcome(reading: Result<Reading, ReadError>) -> Outcome {
    reading.map(|read| (read.line, read.record.to_pgn(), read.notes))
}

/// Reads as the app does, with a longer piece wherever one gets no further. Gives how many pieces held games too.
fn in_pieces(file: &[u8], options: &ReadOptions, mut size: impl FnMut() -> usize) -> (Vec<Outcome>, usize) {
    let (mut all, mut from, mut length, mut pieces) = (Vec::new(), None::<Place>, size(), 0);
    loop {
        let start = from.as_ref().map_or(0, |place| place.offset as usize);
        let end = file.len().min(start + length);
        let piece = read_piece(&file[start..end], from.as_ref(), end == file.len(), options);
        pieces += usize::from(!piece.games.is_empty());
        all.extend(piece.games.into_iter().map(outcome));
        let Some(next) = piece.next else { return (all, pieces) };
        let is_stuck = next.offset as usize == start;
        assert!(!is_stuck || length < LARGEST_PIECE);
        length = if is_stuck { LARGEST_PIECE.min(4 * length) } else { size() };
        from = Some(serde_json::from_value(serde_json::to_value(next).unwrap()).unwrap());
    }
}

fn at_once(file: &[u8], options: &ReadOptions) -> Vec<Outcome> {
    quadrille_study::read(file, options).map(outcome).collect()
}

#[test]
fn pieces_give_the_games_of_the_whole_file_in_any_format_and_encoding() {
    let mut random = fastrand::Rng::with_seed(18);
    let samples = SAMPLES.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes).replace("CA[UTF-8]", ""));
    let mut parts: Vec<_> = samples.collect();
    parts.push("[Game \"soccer\"]\n\n1. 0 4 *".into());
    parts.push("> [Game \"soccer\"]\n> [White \"Оля\"]\n>\n> 1. 0 2 *".into());
    parts.push(format!("[Game \"soccer\"]\n\n1. 0 {{{}}} *", "Оля 队 ".repeat(300)));
    let mut text = String::new();
    while text.len() < 45_000 {
        text.extend([&parts[random.usize(..parts.len())], "\n\n"]);
    }
    let on_one_line = "(;GM[18]PB[Оля];B[djddgd])".repeat(60) + &" ".repeat(40_000);
    let plain = ReadOptions::default();
    let gbk = plain.clone().with_encoding("gbk").unwrap();
    let windows = text.replace('\n', "\r\n");
    let utf_16 = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (file, options, width) in [
        (text.clone().into_bytes(), &plain, 1),
        (utf_16, &plain, 2),
        (encoding_rs::GBK.encode(&windows).0.into_owned(), &gbk, 1),
        (encoding_rs::WINDOWS_1251.encode(&text).0.into_owned(), &plain, 1),
        (on_one_line.repeat(2).into_bytes(), &plain, 1),
    ] {
        let (games, pieces) = in_pieces(&file, options, || width * random.usize(33_000..37_000));
        assert_eq!(games, at_once(&file, options));
        assert!(pieces > 1 && games.iter().filter(|game| game.is_ok()).count() > 30);
    }
}

#[test]
fn a_game_longer_than_any_piece_is_refused_and_the_next_is_read() {
    let file = format!("[Game \"soccer\"]\n\n{{{}}} *\n\n[White \"Ala\"]\n\n1. 0 *", "x".repeat(LARGEST_PIECE + 99));
    let (games, _) = in_pieces(file.as_bytes(), &ReadOptions::default(), || LARGEST_PIECE);
    assert!(matches!(&games[..], [Err(error), Ok((5, ..))] if error.reason.key == "record-too-long"), "{games:?}");
}

#[test]
fn a_piece_holds_only_so_many_games_and_none_is_lost() {
    let file = "{\"game\":\"soccer\",\"turns\":[]}\n".repeat(2_001);
    let (games, pieces) = in_pieces(file.as_bytes(), &ReadOptions::default(), || LARGEST_PIECE);
    assert_eq!((games.len(), pieces), (2_001, 2));
}

#[test]
fn the_short_cut_reads_what_the_passes_read() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..120 {
        let mut game = game_after(["soccer:size=4x6", "amazons:size=6x6", "amazons:players=3"][round % 3], "");
        play_randomly(&mut game, random.usize(..30), &mut random);
        let pgn = Record::new(&game).to_pgn();
        let (tags, list) = pgn.split_once("\n\n").unwrap();
        let tags = if round % 6 == 0 { "[Site \"kurnik\"]" } else { tags };
        let mut words: Vec<_> = list.split_whitespace().collect();
        let at = random.usize(..words.len());
        match random.usize(..6) {
            0 if words.len() > 1 => _ = words.remove(at),
            1 => words.insert(at, words[random.usize(..words.len())]),
            2 => words[at] = ["1-0", "0-1", "1/2-1/2", "3.", "7"][random.usize(..5)],
            _ => {}
        }
        // Two spaces mean no more than one, and leave the list to the passes.
        let read = |gap| at_once(format!("{tags}\n\n{}\n\n{pgn}", words.join(gap)).as_bytes(), &ReadOptions::default());
        let lines = |all: Vec<Outcome>| Vec::from_iter(all.into_iter().map(|it| it.map_err(|error| error.line)));
        assert_eq!(lines(read(" ")), lines(read("  ")), "{tags} {words:?}");
    }
}
