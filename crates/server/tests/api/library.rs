//! Files of any size, a piece at a time.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::site::Site;

#[test]
fn a_file_is_read_in_pieces_and_written_as_pgn() {
    let site = Site::new();
    let read = |body| site.post("/api/library/read", "", body);
    let first = "[Game \"soccer\"]\n[BlackElo \"1500\"]\n\n1. 0 2 *\n\n";
    let file = format!("{first}[Game \"soccer\"]\n\n1. 0 4 {{{}}} *", "x".repeat(40_000));
    let start = read(json!({"base64": STANDARD.encode(&file[..36_000]), "last": false})).json();
    let game = &start["games"][0];
    assert_eq!((&game["ratings"], &start["next"]["offset"]), (&json!([null, 1500]), &json!(first.len())));
    let position = site.post("/api/position", "", json!({"game": "soccer", "turns": ["0", "2"]})).json();
    assert_eq!(game["keys"][2], position["keys"][0]);

    let mut rest = json!({"base64": STANDARD.encode(&file[first.len()..]), "from": start["next"], "last": true});
    let end = read(rest.clone()).json();
    assert_eq!((&end["games"][0]["line"], &end["games"][0]["turn"]), (&json!(8), &json!(2)));
    assert!(end["next"].is_null());
    rest["from"]["encoding"] = "none".into();
    assert_eq!(read(rest).verdict(), "400 bad-request");

    let write = |records| site.post("/api/library/pgn", "", json!({"records": records}));
    let written = write(vec![game["record"].clone(); 2]).json();
    assert_eq!(written["text"].as_str().unwrap().matches("1. 0 2 *").count(), 2);
    assert_eq!(write(vec![json!({"game": "soccer", "turns": ["0", "4"]})]).verdict(), "422 illegal-turn");
    assert_eq!(write(vec![json!({}); 2_001]).verdict(), "422 bad-value");
}
