//! Searches without an end, and the search for a player's mistakes.

use serde_json::{Value, json};

use crate::site::Site;

fn slice(site: &Site, request: &Value) -> Value {
    site.post("/api/ponder", "", request.clone()).success().unwrap()
}

#[test]
fn a_search_keeps_its_work_from_slice_to_slice() {
    let site = Site::new();
    let requests = [json!({"game": "amazons", "lines": 3}), json!({"game": "soccer", "prove": true})];
    let mut reached = [0, 0];
    // Taken in turns, so that each has to outlast the other's slices.
    for _ in 0..2 {
        for (request, nodes) in requests.iter().zip(&mut reached) {
            let mut slices = std::iter::repeat_with(|| slice(&site, request));
            let news = slices.find(|news| news["nodes"] != *nodes).unwrap();
            assert!(news["nodes"].as_u64().unwrap() > *nodes && news["done"] == false, "{news}");
            assert!(news["proved"].is_null());
            assert_eq!(news["advice"]["lines"].as_array().map(Vec::len), request.get("lines").map(|_| 3));
            *nodes = news["nodes"].as_u64().unwrap();
        }
    }
}

#[test]
fn a_proof_answers_every_try_with_a_proved_win() {
    let (site, mut random) = (Site::new(), fastrand::Rng::with_seed(1));
    for (spec, winner) in [("amazons:size=4x4", 2), ("soccer:size=4x4", 1)] {
        let mut game = quadrille_games::start(spec).unwrap();
        while !game.status().over {
            let request = json!({"game": spec, "turns": game.turns(), "prove": true});
            let news = std::iter::repeat_with(|| slice(&site, &request)).find(|news| news["done"] == true).unwrap();
            assert_eq!(news["proved"]["winner"], winner, "{game:?}");
            let winning = news["proved"]["turn"].as_str().map(str::to_owned);
            assert_eq!(winning.is_some(), json!(game.status().to_move) == winner);
            game.play(&winning.or_else(|| game.random_turn(|choices| random.usize(..choices))).unwrap()).unwrap();
        }
        assert_eq!(json!(game.status().winner), winner);
    }
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let site = Site::new();
    for (path, request, verdict) in [
        ("ponder", json!({"game": "amazons:players=3", "prove": true}), "422 bad-value"),
        ("ponder", json!({"game": "soccer", "lines": 11}), "422 bad-value"),
        ("ponder", json!({"game": "soccer", "turns": ["0", "0", "0", "0", "0", "0"]}), "409 game-over"),
        ("mistakes", json!({"game": "soccer", "seat": 3}), "422 bad-value"),
        ("mistakes", json!({"game": "soccer", "seat": 1, "from": 1}), "422 bad-value"),
    ] {
        assert_eq!(site.post(&format!("/api/{path}"), "", request.clone()).verdict(), verdict, "{request}");
    }
}

#[test]
fn only_the_mistakes_of_the_seat_that_was_asked_for_are_found() {
    let site = Site::new();
    let mistakes = |seat: u8| {
        let mut request = json!({"game": "soccer", "turns": ["0", "0", "0", "0", "0", "0"], "seat": seat, "from": 4});
        let mut found = Vec::new();
        while !request["from"].is_null() {
            let part = site.post("/api/mistakes", "", request.clone()).success().unwrap();
            found.extend(part["mistake"].as_object().map(|turn| json!([turn["ply"], turn["reason"]["key"]])));
            request["from"] = part["next"].clone();
        }
        found
    };
    assert!(mistakes(1).iter().all(|found| found[0] == 4));
    assert_eq!(mistakes(2), [json!([5, "why-own-goal"])]);
}
