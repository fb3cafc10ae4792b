//! Pictures, read back as their viewers would read them.

use quadrille_print::{PrintError, picture};
use serde_json::{Value, json};
use tiny_skia::Pixmap;

fn draw(request: Value) -> Result<Vec<u8>, PrintError> {
    picture(&serde_json::from_value(request).unwrap())
}

fn pixels(request: Value) -> Pixmap {
    Pixmap::decode_png(&draw(request).unwrap()).unwrap()
}

/// What an SVG says.
fn texts(mut request: Value) -> Vec<String> {
    request["format"] = json!("svg");
    let svg = String::from_utf8(draw(request).unwrap()).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| Some(node.text()?.to_owned())).collect()
}

#[test]
fn a_png_has_the_size_asked_for_and_each_players_ink() {
    let has = |picture: &Pixmap, ink: [u8; 4]| picture.data().chunks(4).any(|pixel| pixel == ink);
    let (blue, red, green) = ([0x1f, 0x45, 0xa8, 0xff], [0xbb, 0x2a, 0x26, 0xff], [0x17, 0x70, 0x3f, 0xff]);
    let placed = pixels(json!({"game": "amazons:players=3,size=4x6", "turns": ["@a1", "@d6"], "size": 300}));
    assert!(placed.height() == 300 && placed.width() < 300);
    assert!(has(&placed, blue) && has(&placed, red) && !has(&placed, green));
    assert_eq!(pixels(json!({"game": "soccer", "size": 64, "dark": true})).data()[..4], [0x1b, 0x21, 0x30, 0xff]);
}

#[test]
fn every_shape_of_board_can_be_drawn_at_the_smallest_size() {
    for game in ["soccer:size=4x60", "soccer:size=40x4", "amazons:board=ox", "amazons:board=o18x", "amazons:board=o/x"]
    {
        for format in ["svg", "png", "gif"] {
            let request = json!({"game": game, "format": format, "size": 64, "names": ["A", ""], "numbers": true});
            assert!(draw(request).unwrap().len() > 100);
        }
    }
}

#[test]
fn each_frame_of_a_gif_shows_the_position_after_one_more_turn() {
    let games = [("soccer:size=4x4", "0 3 65 0 3"), ("amazons:size=4x4,paper", "b1-b3/b2 c4-c2/c3")];
    for (game, turns) in games.map(|(game, turns)| (game, turns.split(' ').take(4).collect::<Vec<_>>())) {
        let bytes = draw(json!({"game": game, "turns": turns, "format": "gif", "size": 160})).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(&bytes[..]).unwrap();
        let width = usize::from(decoder.width());
        let (mut screen, mut plies) = (vec![[0; 4]; width * usize::from(decoder.height())], 0);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
            for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                screen[(top + at / across) * width + left + at % across].copy_from_slice(pixel);
            }
            let still = pixels(json!({"game": game, "turns": turns[..plies], "size": 160}));
            let off = screen.as_flattened().iter().zip(still.data()).filter(|(one, other)| one.abs_diff(**other) > 40);
            assert!(off.count() < 12, "frame {plies} of {game}");
            plies += 1;
        }
        assert_eq!(plies, turns.len() + 1);
    }
}

#[test]
fn names_stay_text_in_svg() {
    let names = ["<b>&amp;\u{1}]]>", "王 \"Ő\""];
    let texts = texts(json!({"game": "amazons", "names": names}));
    assert_eq!(texts[texts.len() - 2..], ["<b>&amp; ]]>", names[1]]);
}

#[test]
fn a_picture_tells_who_played_and_how_it_ended() {
    let won = ["0"; 6];
    let cases: [(Value, &[&str]); 10] = [
        (
            json!({"names": ["Ala", "Ola"], "winner": 2, "reason": "resign"}),
            &["Ala", "Ola", "Ola wins (by resignation)"],
        ),
        (
            json!({"names": ["", "Ola"], "winner": 1, "reason": "time", "language": "pl"}),
            &["Gracz 1", "Ola", "Wygrywa Gracz 1 (na czas)"],
        ),
        (json!({"winner": 2, "reason": "time"}), &["Player 2 wins (on time)"]),
        (json!({"over": true}), &["A draw"]),
        (json!({"over": true, "reason": "called-off"}), &["Not finished"]),
        (json!({"names": ["Ala", "Ola"]}), &["Ala", "Ola"]),
        (json!({"turns": won}), &[]),
        (json!({"turns": won, "names": ["Ala", "Ola"], "winner": 2}), &["Ala", "Ola", "Ala wins (by a goal)"]),
        (json!({"turns": won, "winner": 2, "reason": "ruling"}), &["Player 2 wins (by the organiser’s ruling)"]),
        (
            json!({"game": "soccer:goals=3", "turns": won, "winner": 2, "reason": "time"}),
            &["Player 2 wins (1 : 0, on time)"],
        ),
    ];
    for (mut request, caption) in cases {
        request.as_object_mut().unwrap().entry("game").or_insert(json!("soccer"));
        assert_eq!(texts(request), caption);
    }
    let left = texts(json!({"game": "amazons:players=3", "turns": ["out:1", "out:2"], "names": ["A", "B", "C"]}));
    assert_eq!(left.last().unwrap(), "C wins (the last player left in the game)");
    assert!(draw(json!({"game": "soccer", "winner": 3})).unwrap_err().to_string().contains("from 1 to 2"));
}

#[test]
fn sizes_and_turns_are_checked() {
    let error = |request| draw(request).unwrap_err().to_string();
    assert_eq!(error(json!({"game": "soccer", "size": 4097})), "the size in pixels must be from 64 to 4096, not 4097");
    assert!(error(json!({"game": "soccer", "size": 0})).contains("from 64"));
    assert!(error(json!({"game": "soccer", "size": 1201, "format": "gif"})).contains("to 1200"));
    assert!(error(json!({"game": "soccer", "turns": ["0", "4"]})).starts_with("turn 2: "));
}

#[test]
fn rings_and_arrows_lie_on_their_places_and_a_bad_one_is_named() {
    // On average, where a mark changes the picture, as parts of its width and height.
    let middle = |game: &str, mark: &str| {
        let [bare, marked] =
            [json!([]), json!([mark])].map(|it| pixels(json!({"game": game, "marks": it, "size": 200})));
        let changed = bare.pixels().iter().zip(marked.pixels()).zip(0_u32..).filter(|((one, other), _)| one != other);
        let places = Vec::from_iter(changed.map(|(_, index)| [index % bare.width(), index / bare.width()]));
        let mean = |axis: usize| places.iter().map(|place| place[axis] as f32).sum::<f32>() / places.len() as f32;
        [mean(0) / bare.width() as f32, mean(1) / bare.height() as f32].map(|part| (part * 4.0).round())
    };
    assert_eq!(
        [middle("soccer", "Ga1"), middle("soccer", "Ye7"), middle("soccer", "Ri7i13")],
        [[0.0, 4.0], [2.0, 2.0], [4.0, 1.0]]
    );
    assert_eq!(middle("amazons", "Bj10"), [4.0, 0.0]);
    for mark in ["", "G", "Xa1", "Gk1", "Ga0", "Ga11", "G1", "Ga1b", "Ga1b2c3", "éa1", "Ga99999999999"] {
        let error = draw(json!({"game": "amazons", "marks": [mark]})).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{mark:?} is no ring")), "{error}");
    }
}
