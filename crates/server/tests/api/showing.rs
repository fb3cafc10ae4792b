//! Turns as drawings, and studies that are shared by a link.

use std::sync::Arc;

use quadrille_load::Store;
use quadrille_server::Moderator;
use serde_json::{Value, json};

use crate::people::Device;
use crate::site::{Site, column, config, lift_rate_limits, text};
use crate::storage::on_both;

on_both!(a_shared_study_keeps_its_link_and_goes_with_its_maker);

fn share(device: &Device, name: &str, body: Value) -> quadrille_load::Answer {
    device.call("PUT", &format!("/api/me/studies/{name}"), body)
}

fn study(comment: &str) -> Value {
    json!({"record": {"game": "soccer", "turns": ["0"], "comment": comment}})
}

#[test]
fn each_turn_of_a_tree_is_drawn_as_its_position_draws_it() {
    let site = Site::new();
    for kind in quadrille_games::KINDS {
        let mut random = fastrand::Rng::with_seed(1);
        let start = quadrille_games::start(kind.name()).unwrap();
        let mut game = start.after(&start.random_turn(|_| 0).unwrap());
        let (turns, mut further, mut expected) = (game.turns().to_vec(), Vec::new(), Vec::new());
        for _ in 0..200 {
            if game.status().over || random.u8(..5) == 0 {
                game = game.rewound(random.usize(1..game.turns().len().max(2)));
            }
            let turn = game.random_turn(|choices| random.usize(..choices)).unwrap();
            further.push(json!({"ply": game.turns().len(), "turn": turn}));
            let seat = game.status().to_move;
            game = game.after(&turn);
            expected.push(json!({"seat": seat, "gestures": game.scene().last_turn}));
        }
        let drawn = site.post("/api/gestures", "", json!({"game": kind.name(), "turns": turns, "further": further}));
        assert_eq!(drawn.json()["turns"], json!(expected));
    }
    let verdict = |further| site.post("/api/gestures", "", json!({"game": "soccer", "further": further})).verdict();
    assert_eq!(verdict(json!([{"ply": 0, "turn": "0"}, {"ply": 1, "turn": "4"}])), "422 illegal-turn");
    assert_eq!(verdict(json!([{"ply": 1, "turn": "0"}])), "422 bad-value");
    assert_eq!(verdict(json!(vec![json!({"ply": 0, "turn": "0"}); 201])), "422 bad-value");
}

fn a_shared_study_keeps_its_link_and_goes_with_its_maker(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    let [phone, laptop, stranger] = ["Ala", "Ala", "Ola"].map(|name| Device::of_new(&site, name));
    let read = |listed: &Value| site.get(&format!("/api/studies/{}", text(&listed["id"])));
    let note = json!([{"turn": 1, "mark": "!", "comment": "<b> [%cal Ge7e8]", "variations": [{"turns": ["1"]}]}]);
    let first = json!({"title": " Győző's\nidea ", "record": {"game": "soccer", "turns": ["0"], "annotations": note}});
    let listed = share(&phone, "a", first.clone()).success().unwrap();
    assert_eq!(share(&phone, "a", first).json(), listed);
    let shown = read(&listed).json();
    assert_eq!((&shown["title"], &shown["record"]["annotations"]), (&json!("Győző's idea"), &note));
    assert_eq!(share(&phone, "a", study("Changed")).json()["id"], listed["id"]);

    let withdraw = |device: &Device, name: &str| device.call("DELETE", &format!("/api/me/studies/{name}"), Value::Null);
    assert_eq!(withdraw(&stranger, "a").verdict(), "204");
    assert_ne!(share(&stranger, "a", study("Mine")).json()["id"], listed["id"]);
    assert_eq!(read(&listed).json()["record"]["comment"], "Changed");

    let (host, maker) = (Moderator::open(&config(store).database).unwrap(), text(&phone.get("/api/me")["id"]));
    host.bar(&maker).unwrap();
    assert_eq!([read(&listed).verdict(), share(&phone, "c", study("")).verdict()], ["404 not-found", "403 barred"]);
    host.unbar(&maker).unwrap();

    let [twin, other] = ["a", "b"].map(|name| share(&laptop, name, study(name)).json());
    phone.call("POST", "/api/me/merge", json!({"token": laptop.token})).success().unwrap();
    let mut names = column(&phone.get("/api/me/studies")["studies"], "name").as_array().unwrap().clone();
    names.retain(|name| *name != twin["id"]);
    names.sort_by_key(text);
    assert_eq!((json!(names), read(&twin).status), (json!(["a", "b"]), 200));
    assert_eq!(phone.get("/api/me/export")["studies"].as_array().map(Vec::len), Some(3));

    assert_eq!([withdraw(&phone, "b").status, withdraw(&phone, "b").status, read(&other).status], [204, 204, 404]);
    phone.call("DELETE", "/api/me", Value::Null).success().unwrap();
    assert_eq!([read(&listed).status, read(&twin).status], [404, 404]);
}

#[test]
fn a_study_that_is_bad_or_past_a_limit_is_refused_and_spoils_no_other() {
    let site = Site::with(lift_rate_limits);
    let ala = Device::of_new(&site, "Ala");
    assert_eq!(site.call("PUT", "/api/me/studies/a", "", study("")).verdict(), "401 bad-token");
    assert_eq!(share(&ala, "a%20b", study("")).verdict(), "422 bad-value");
    assert_eq!(
        share(&ala, "a", json!({"record": {"game": "soccer", "turns": ["0", "4"]}})).verdict(),
        "422 illegal-turn"
    );
    assert_eq!(share(&ala, "a", study(&"x".repeat(256 << 10))).verdict(), "413 too-large");
    let large = study(&"x".repeat(250 << 10));
    let verdicts = Vec::from_iter((0..17).map(|number| share(&ala, &format!("n{number}"), large.clone()).verdict()));
    assert_eq!(verdicts[15..], ["200", "409 person-full"]);
    assert_eq!(share(&ala, "n0", study("Shorter")).verdict(), "200");
    assert_eq!(ala.get("/api/me/studies")["studies"].as_array().map(Vec::len), Some(16));
}

#[test]
fn only_the_page_that_embeds_a_study_may_be_framed() {
    let site = Site::new();
    let page = |path: &str| {
        let answer = site.send("GET", path, &[], "");
        let policy = answer.headers["content-security-policy"].to_str().unwrap();
        (!policy.contains("frame-ancestors 'none'"), answer.text().contains("\"main.js\""))
    };
    for path in ["/embed/abc", "/embed/abc/../../me", "/embed/"] {
        assert_eq!(page(path), (true, false), "{path}");
    }
    for path in ["/", "/s/abc", "/me", "/embed", "/embedded/abc", "/index.html", "/embed/index.html", "/api/studies/a"]
    {
        assert!(!page(path).0, "{path}");
    }
}
