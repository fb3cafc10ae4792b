//! Notifications, through a push service of the test's own that decrypts them, and the count of what waits.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use quadrille_load::Store;
use serde_json::{Value, json};
use web_push_native::p256::SecretKey;
use web_push_native::p256::ecdsa::signature::Verifier;
use web_push_native::p256::ecdsa::{Signature, VerifyingKey};
use web_push_native::p256::elliptic_curve::sec1::ToEncodedPoint;

use crate::site::{Site, eventually, sqlite, text};

const AUTH: [u8; 16] = [7; 16];
const DAY: u32 = 86_400_000;

fn browser_key() -> SecretKey {
    SecretKey::from_slice(&[9; 32]).unwrap()
}

struct Service {
    origin: String,
    pushes: Receiver<Push>,
}

/// A request that is still to be answered.
struct Push {
    head: String,
    notice: Value,
    stream: TcpStream,
}

impl Service {
    fn new() -> Service {
        let (listener, (sender, pushes)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
        let origin = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || listener.incoming().try_for_each(|it| sender.send(Push::read(it.unwrap()))).is_ok());
        Service { origin, pushes }
    }

    fn site(&self, store: &Arc<Store>, delay: Duration) -> Site {
        Site::on(store, |config| {
            (config.push_services, config.push_delay) = (vec![self.origin.parse().unwrap()], delay)
        })
    }

    fn subscription(&self, device: &str, language: &str) -> Value {
        let p256dh = BASE64.encode(browser_key().public_key().to_encoded_point(false));
        let keys = json!({"p256dh": p256dh, "auth": BASE64.encode(AUTH)});
        json!({"endpoint": format!("{}/{device}", self.origin), "keys": keys, "language": language})
    }

    /// Makes a person whose device has their name, and gives their token.
    fn person(&self, site: &Site, name: &str, language: &str) -> String {
        let token = text(&site.post("/api/people", "", json!({"name": name})).json()["token"]);
        assert_eq!(site.call("PUT", "/api/me/push", &token, self.subscription(name, language)).status, 204);
        token
    }

    fn next(&self) -> Push {
        self.pushes.recv_timeout(Duration::from_secs(60)).expect("a push")
    }

    /// The device and the title.
    fn take(&self) -> String {
        self.next().answer("201 Created")
    }

    /// A server that stops sends all that it has left.
    fn expect_no_more<const N: usize>(&self, sites: [Site; N]) {
        drop(sites);
        assert_eq!(self.pushes.try_recv().ok().map(|push| push.notice), None);
    }
}

impl Push {
    fn read(stream: TcpStream) -> Push {
        let (mut reader, mut push) = (BufReader::new(&stream), String::new());
        while !push.ends_with("\r\n\r\n") {
            assert!(reader.read_line(&mut push).unwrap() > 0);
        }
        let mut body = vec![0; header(&push, "content-length").parse().unwrap()];
        reader.read_exact(&mut body).unwrap();
        let plain = web_push_native::decrypt(body, &browser_key(), &AUTH.into()).unwrap();
        Push { head: push, notice: serde_json::from_slice(&plain).unwrap(), stream }
    }

    fn answer(mut self, status: &str) -> String {
        write!(self.stream, "HTTP/1.1 {status}\r\ncontent-length: 0\r\n\r\n").unwrap();
        format!("{}: {}", &self.head.split(' ').nth(1).unwrap()[1..], text(&self.notice["title"]))
    }
}

fn header<'head>(head: &'head str, name: &str) -> &'head str {
    head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap()
}

/// The game's id.
fn begin(site: &Site, tokens: &[String; 2], clock: Value) -> String {
    let request = json!({"game": "soccer", "seats": ["open", "me"], "clock": clock});
    let id = text(&site.post("/api/games", &tokens[1], request).json()["id"]);
    site.post(&format!("/api/games/{id}/join"), &tokens[0], json!({})).success().unwrap();
    id
}

fn subscriptions(site: &Site, token: &str) -> usize {
    site.call("GET", "/api/me/export", token, Value::Null).json()["notifications"].as_array().unwrap().len()
}

#[test]
fn each_change_is_pushed_once_in_its_readers_language_by_whichever_server_stores_it() {
    for store in [Some(sqlite()), Store::postgres_if_installed().unwrap().map(Arc::new)].into_iter().flatten() {
        let service = Service::new();
        let sites = [(); 2].map(|()| service.site(&store, Duration::ZERO));
        let keys = sites.each_ref().map(|site| text(&site.get("/api/push").json()["key"]));
        assert_eq!(keys[0], keys[1]);
        let tokens = [service.person(&sites[0], "Ala", "en"), service.person(&sites[1], "Ola", "pl")];
        let ola = text(&sites[0].call("GET", "/api/me", &tokens[1], Value::Null).json()["id"]);
        let request = json!({"game": "soccer", "clock": {"per_turn_ms": DAY}, "to": ola, "id": "repeatable12"});
        let accept = "/api/challenges/repeatable12/accept";
        sites.iter().for_each(|site| drop(site.post("/api/challenges", &tokens[0], request.clone())));
        assert_eq!(service.take(), "Ola: Masz wyzwanie");
        let waiting = |token| sites[1].call("GET", "/api/me/waiting", token, Value::Null).json();
        assert_eq!(waiting(&tokens[1]), json!({"games": [], "challenges": 1}));
        sites.iter().for_each(|site| drop(site.post(accept, &tokens[1], json!({}))));
        assert_eq!(service.take(), "Ala: Your challenge was taken");

        let id = begin(&sites[0], &tokens, json!({"per_turn_ms": DAY}));
        let games = sites.each_ref().map(|site| site.game(&id, &tokens));
        games.iter().for_each(|game| drop(game.ok(1, "turns", json!({"ply": 0, "turn": "0"}))));
        let push = service.next();
        let body = "Piłkarzyki · Ala – Ola";
        assert_eq!(
            push.notice,
            json!({"title": "Twój ruch", "body": body, "language": "pl", "path": format!("g/{id}")})
        );
        assert!(!push.head.contains(&id) && header(&push.head, "content-encoding") == "aes128gcm");
        let (token, key) = header(&push.head, "authorization")["vapid t=".len()..].split_once(", k=").unwrap();
        let ((signed, signature), bytes) = (token.rsplit_once('.').unwrap(), |it| BASE64.decode(it).unwrap());
        let signature = Signature::from_slice(&bytes(signature)).unwrap();
        VerifyingKey::from_sec1_bytes(&bytes(key)).unwrap().verify(signed.as_bytes(), &signature).unwrap();
        let claims: Value = serde_json::from_slice(&bytes(signed.split_once('.').unwrap().1)).unwrap();
        assert_eq!((key, text(&claims["aud"])), (&*keys[0], service.origin.clone()));

        // The service has yet to answer.
        games[1].play(&["0"]);
        assert_eq!(service.take(), "Ala: Your turn");
        push.answer("201 Created");
        games[0].ok(2, "takeback", json!({}));
        assert_eq!(service.take(), "Ala: An offer waits for your answer");
        games[1].ok(1, "resign", json!({}));
        assert_eq!(service.take(), "Ola: Wygrywasz!");
        games.iter().for_each(|game| drop(game.ok(1, "rematch", json!({}))));
        assert_eq!(service.take(), "Ola: Zaczęła się następna partia");
        service.expect_no_more(sites);
    }
}

#[test]
fn whoever_is_at_the_board_is_told_nothing() {
    let service = Service::new();
    let site = service.site(&sqlite(), Duration::from_secs(600));
    let tokens = [service.person(&site, "Ala", "en"), service.person(&site, "Ola", "uk")];
    site.game(&begin(&site, &tokens, json!({"initial_ms": 600_000})), &tokens).play(&["0", "0"]);
    let alone = site.post("/api/games", &tokens[0], json!({"game": "soccer", "seats": ["me", "me"]})).json();
    site.game(&text(&alone["id"]), &[tokens[0].clone(), tokens[0].clone()]).play(&["0"]);
    site.game(&begin(&site, &tokens, Value::Null), &tokens).play(&["0", "0", "0"]);
    let stopping = std::thread::spawn(|| drop(site));
    assert_eq!(service.take(), "Ola: Твій хід", "only the turn that was not answered");
    stopping.join().unwrap();
    service.expect_no_more([]);
}

#[test]
fn a_subscription_ends_with_its_service_its_device_or_the_next_user() {
    let (service, store) = (Service::new(), sqlite());
    let site = service.site(&store, Duration::ZERO);
    let tokens = [service.person(&site, "Ala", "en"), service.person(&site, "Ola", "en")];
    let subscribe = |token, device| site.call("PUT", "/api/me/push", token, service.subscription(device, "en"));
    let game = site.game(&begin(&site, &tokens, Value::Null), &tokens);
    game.play(&["0"]);
    service.next().answer(&format!("307 Temporary Redirect\r\nlocation: {}/elsewhere", service.origin));
    game.play(&["0"]);
    assert_eq!(service.next().answer("410 Gone"), "Ala: Your turn");
    eventually("it is dropped", || subscriptions(&site, &tokens[0]) == 0);
    assert_eq!(subscriptions(&site, &tokens[1]), 1);

    subscribe(&tokens[0], "Ola");
    assert_eq!(tokens.each_ref().map(|token| subscriptions(&site, token)), [1, 0]);
    assert_eq!(site.call("DELETE", "/api/me/push", &tokens[0], Value::Null).status, 204);
    assert_eq!(subscriptions(&site, &tokens[0]), 0);

    subscribe(&tokens[1], "Ola");
    let device = text(&site.call("GET", "/api/me/keys", &tokens[1], Value::Null).json()["current"]);
    site.call("DELETE", &format!("/api/me/keys/{device}"), &tokens[1], Value::Null);
    game.play(&["0"]);
    subscribe(&tokens[0], "Ala");
    service.expect_no_more([site]);

    // The service is no longer named.
    let site = Site::on(&store, |config| config.push_delay = Duration::ZERO);
    let tokens = [text(&site.post("/api/people", "", json!({})).json()["token"]), tokens[0].clone()];
    site.game(&begin(&site, &tokens, Value::Null), &tokens).play(&["0"]);
    let refusal = site.call("PUT", "/api/me/push", &tokens[0], service.subscription("Ela", "en"));
    assert!(refusal.status == 422 && refusal.text().contains("--push-service"), "{}", refusal.text());
    service.expect_no_more([site]);
}

#[test]
fn a_subscription_that_cannot_work_is_refused() {
    let service = Service::new();
    let site = service.site(&sqlite(), Duration::ZERO);
    let token = service.person(&site, "Ala", "en");
    let no_point = BASE64.encode([4; 65]);
    for (field, value, named) in
        [("/keys/auth", "AAAA", "auth"), ("/keys/p256dh", &no_point, "p256dh"), ("/language", "xx", "xx")]
    {
        let mut request = service.subscription("Ala", "en");
        *request.pointer_mut(field).unwrap() = value.into();
        let refusal = site.call("PUT", "/api/me/push", &token, request);
        assert!([400, 422].contains(&refusal.status) && refusal.text().contains(named), "{}", refusal.text());
    }
    assert_eq!(site.call("PUT", "/api/me/push", "", service.subscription("Ala", "en")).status, 401);
    assert_eq!(subscriptions(&site, &token), 1);
    assert_eq!(Site::with(|config| config.no_push = true).get("/api/push").json(), json!({"key": null}));
}

#[test]
fn games_wait_only_where_somebody_does_and_the_most_urgent_comes_first() {
    let site = Site::new();
    let tokens = [(); 2].map(|()| text(&site.post("/api/people", "", json!({})).json()["token"]));
    let make =
        |seats| text(&site.post("/api/games", &tokens[0], json!({"game": "soccer", "seats": seats})).json()["id"]);
    let [.., by_link] = [["me", "engine:1"], ["me", "me"], ["me", "open"], ["me", "open"]].map(make);
    site.game(&by_link, &[]).ok(0, "join", json!({}));
    let [week, day] = [7 * DAY, DAY].map(|time| begin(&site, &tokens, json!({"per_turn_ms": time})));
    let waiting = |token| site.call("GET", "/api/me/waiting", token, Value::Null).json()["games"].clone();
    assert_eq!([waiting(&tokens[0]), waiting(&tokens[1])], [json!([day, week, by_link]), json!([])]);
    site.game(&day, &tokens).play(&["0"]);
    assert_eq!([waiting(&tokens[0]), waiting(&tokens[1])], [json!([week, by_link]), json!([day])]);
}
