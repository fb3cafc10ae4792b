//! Blocks, bars, pupils, and who may watch.

use std::sync::Arc;

use quadrille_load::Store;
use quadrille_server::{Config, Moderator};
use serde_json::{Value, json};

use super::Visitor;
use crate::site::{Site, column, config, text};
use crate::storage::on_both;

on_both!(people_are_kept_apart_and_out_of_sight);

/// The parts share a database, since PostgreSQL is slow to start.
fn people_are_kept_apart_and_out_of_sight(store: &Arc<Store>) {
    let site = Site::on(store, |_| {});
    a_block_works_both_ways_until_it_is_undone(&site);
    the_host_renames_and_bars(&site, &Moderator::open(&config(store).database).unwrap());
    strangers_see_only_what_players_and_pupils_allow(&site, store);
}

fn a_block_works_both_ways_until_it_is_undone(site: &Site) {
    let [ala, ola, ula] = ["Ala", "Ola", "Ula"].map(|name| Visitor::new(site, name));
    let game = ola.accept(&ala.challenge(json!({})));
    let opponents = |visitor: &Visitor| visitor.get(&format!("{game}/opponents"))["opponents"].take();
    assert_eq!((column(&opponents(&ala), "id"), opponents(&ula)), (json!([ola.id]), json!([])));
    let sent = ola.challenge(json!({"to": ala.id}));
    let block = |method, person: &str| ala.call(method, &format!("/api/me/blocks/{person}")).status;
    assert_eq!([&ola.id, &ola.id, &ala.id, "nobody"].map(|person| block("PUT", person)), [204, 204, 422, 404]);
    assert_eq!(ala.get("/api/me/export")["lobby"]["blocked"], json!([{"id": ola.id, "name": "Ola"}]));
    assert_eq!([&ala, &ola].map(|visitor| opponents(visitor)[0]["blocked"].take()), [true, false]);
    assert_eq!((ala.on(&sent, "accept").status, ala.get("/api/me/waiting")["challenges"].take()), (404, json!(0)));
    ola.withdraw(&sent);

    let [of_ala, of_ola] = [&ala, &ola].map(|visitor| visitor.challenge(json!({"pair": true})));
    ala.call("POST", &format!("{game}/resign")).success().unwrap();
    for (one, own, other, others) in [(&ala, &of_ala, &ola, &of_ola), (&ola, &of_ola, &ala, &of_ala)] {
        assert_eq!((one.sees(), one.on(others, "accept").status), (json!([own]), 404));
        assert_eq!(one.ask(json!({"to": other.id})).verdict(), "403 not-available");
        assert_eq!(one.call("POST", &format!("{game}/rematch")).verdict(), "403 not-available");
    }

    // Becoming somebody else does not shake it off.
    site.post("/api/me/merge", &ula.token, json!({"token": ola.token})).success().unwrap();
    assert_eq!((ula.sees(), column(&ala.get("/api/me/blocks")["blocked"], "name")), (json!([]), json!(["Ula"])));
    assert_eq!([(); 2].map(|()| block("DELETE", &ula.id)), [204; 2]);
    ula.accept(&of_ala);
}

fn the_host_renames_and_bars(site: &Site, host: &Moderator) {
    let [rude, ela] = ["ŻÓŁTY 100%", "Ela"].map(|name| Visitor::new(site, name));
    let game = ela.accept(&rude.challenge(json!({})));
    let progress = json!({"revision": 0, "items": {"settings/name": "ŻÓŁTY 100%"}});
    site.call("PATCH", "/api/me/progress", &rude.token, progress).success().unwrap();
    let found = |text: &str| Vec::from_iter(host.find(text).unwrap().into_iter().map(|person| person.id));
    assert_eq!([found("żółty"), found("%"), found(&rude.id)].concat(), [&*rude.id; 3]);
    assert_eq!((found(game.rsplit('/').next().unwrap()).len(), found("_").len()), (2, 0));

    let open = rude.challenge(json!({}));
    host.rename(&rude.id, " Player  7 ").unwrap();
    let names = [
        ela.opponent_in(&game),
        ela.get("/api/challenges")["challenges"][0]["by"]["name"].take(),
        rude.get("/api/me/progress?since=1")["items"]["settings/name"].take(),
    ];
    assert_eq!(names, ["Player 7"; 3]);
    assert!(host.rename(&rude.id, " ").is_err() && host.rename("nobody", "X").is_err() && host.bar("nobody").is_err());

    let of_ela = ela.challenge(json!({}));
    assert!(host.bar(&rude.id).unwrap().barred && host.bar(&rude.id).unwrap().barred);
    assert_eq!((ela.sees(), rude.state_of(&open)), (json!([of_ela]), json!("withdrawn")));
    let renamed = site.call("PATCH", "/api/me", &rude.token, json!({"name": "Rude again"}));
    assert_eq!([rude.ask(json!({})), rude.on(&of_ela, "accept"), renamed].map(|it| it.verdict()), ["403 barred"; 3]);
    assert_eq!(ela.ask(json!({"to": rude.id})).verdict(), "403 not-available");
    assert!(!host.unbar(&rude.id).unwrap().barred);
    rude.accept(&of_ela);
}

fn strangers_see_only_what_players_and_pupils_allow(site: &Site, store: &Arc<Store>) {
    let [teacher, ula, ela] = ["Ms K.", "Ula", "Ela"].map(|name| Visitor::new(site, name));
    let club =
        format!("/api/clubs/{}", text(&site.post("/api/clubs", &teacher.token, json!({"name": "4b"})).json()["id"]));
    site.post(&format!("{club}/pupils"), &teacher.token, json!({"names": ["Ala Nowak", "Ola Kos"]}));
    let cards = site.post(&format!("{club}/cards"), &teacher.token, json!({"pupils": [1, 2]})).json();
    let sign_in = |at: usize| site.post("/api/cards", "", json!({"code": cards["cards"][at]["code"]}));
    let [ala, ola] = [0, 1].map(|at| Visitor::of(site, &sign_in(at)));
    let watched = || column(&site.get("/api/watch").json()["games"], "id");

    let open = ala.challenge(json!({"watch": true}));
    let name_for = |token: &str| {
        site.call("GET", "/api/challenges", token, Value::Null).json()["challenges"][0]["by"]["name"].take()
    };
    let names = ["", &ula.token, &ola.token, &teacher.token].map(name_for);
    assert_eq!(json!(names), json!([null, null, "Ala Nowak", "Ala Nowak"]));
    let game = ula.accept(&open);
    assert_eq!((ula.opponent_in(&game), ala.opponent_in(&game)), (Value::Null, json!("Ula")));
    assert_eq!(ula.ask(json!({"to": ala.id})).verdict(), "403 not-available");
    assert_eq!(ola.opponent_in(&ala.accept(&ola.challenge(json!({"to": ala.id, "watch": true})))), "Ala Nowak");
    ula.call("PUT", &format!("/api/me/blocks/{}", ala.id));
    assert!(!ula.call("GET", "/api/me/export").text().contains("Nowak"));

    ela.accept(&ula.challenge(json!({})));
    ela.on(&ula.challenge(json!({"watch": true})), "accept").success().unwrap();
    assert_eq!(watched(), json!([]));
    let [older, newer] = [(); 2].map(|()| ela.accept(&ula.challenge(json!({"watch": true}))));
    assert_eq!(watched(), json!([ela.get(&newer)["id"], ela.get(&older)["id"]]));
    assert_eq!(ala.get("/api/watch")["games"], json!([]), "Ula has blocked her");

    let left_over = ula.challenge(json!({}));
    let closed = Site::on(store, |config| config.no_public_list = true);
    let (ula_there, ela_there) = (ula.at(&closed), ela.at(&closed));
    assert_eq!((ela_there.sees(), ela_there.get("/api/watch")["games"].take()), (json!([]), json!([])));
    assert_eq!(
        [ela_there.ask(json!({})), ela_there.on(&left_over, "accept")].map(|it| it.verdict()),
        ["403 list-off"; 2]
    );
    ela_there.accept(&ula_there.challenge(json!({"to": ela.id})));

    ula.call("POST", &format!("{older}/resign")).success().unwrap();
    ela.call("POST", &format!("{newer}/hide")).success().unwrap();
    assert_eq!(watched(), json!([]));
}

#[test]
fn only_a_public_site_has_the_lobby_on_its_first_page() {
    let prominence = |change: fn(&mut Config)| Site::with(change).get("/api/server").json()["lobby"].take();
    assert_eq!(prominence(|_| {}), "menu");
    assert_eq!(prominence(|config| config.public_url = "https://play.example.org".parse().ok()), "first-page");
    assert_eq!(prominence(|config| (config.lan, config.public_url) = (true, "http://class.lan".parse().ok())), "menu");
    assert_eq!(prominence(|config| config.no_public_list = true), "off");
}
