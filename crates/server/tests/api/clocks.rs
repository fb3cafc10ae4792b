use serde_json::{Value, json};

use crate::site::Site;

const HOUR_MS: i64 = 3_600_000;

#[test]
fn clocks_start_once_all_have_played_and_a_long_turn_earns_one_increment() {
    let site = Site::new();
    let clock = json!({"initial_ms": HOUR_MS, "increment_ms": 10 * HOUR_MS});
    let game = site.create(json!({"game": "soccer", "seats": ["me", "open"], "clock": clock}));
    let waiting = &game.play(&["0"])["clock"];
    assert_eq!((&waiting["running"], &waiting["remaining_ms"]), (&Value::Null, &json!([HOUR_MS, HOUR_MS])));
    assert_eq!(game.play(&["3"])["clock"]["running"], 1);
    let bounced = &game.play(&["65"])["clock"];
    assert!((10 * HOUR_MS..=11 * HOUR_MS).contains(&bounced["remaining_ms"][0].as_i64().unwrap()), "{bounced}");
    assert_eq!(game.ok(1, "resign", Value::Null)["clock"]["running"], Value::Null);
    assert_eq!(site.friends(&[]).view()["clock"], Value::Null);
}

#[test]
fn with_three_players_a_fallen_flag_takes_one_out() {
    let site = Site::new();
    let request = json!({"game": "amazons:players=3", "seats": ["me", "open", "open"], "clock": {"initial_ms": 1}});
    let game = site.create(request);
    game.play(&["@a1", "@a2", "@a3"]);
    let mut feed = game.watch(6);
    assert_eq!(feed.next()["turn"], "out:1");
    assert_eq!(feed.next(), json!({"version": 8, "type": "end", "winner": 3, "reason": "time"}));
}
