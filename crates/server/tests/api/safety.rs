//! Malformed requests, limits and headers.

use serde_json::{Value, json};

use crate::rooms::Room;
use crate::site::{Site, eventually};

const NEW_GAME: &str = r#"{"game":"soccer","seats":["me","me"]}"#;

#[test]
fn malformed_requests_get_a_json_error() {
    let site = Site::new();
    let deep = format!(r#"{{"game":{}"#, "[".repeat(20_000));
    for body in [b"{".as_slice(), b"[]", b"null", b"", b"game=soccer", b"{\"game\":\"\xff\"}", deep.as_bytes()] {
        assert_eq!(site.send("POST", "/api/games", &[], body.to_vec()).verdict(), "400 bad-request");
    }
    assert_eq!(site.send("POST", "/api/games", &[], format!("{NEW_GAME}x")).verdict(), "400 bad-request");
    assert_eq!(site.send("POST", "/api/games", &[], format!("\u{feff}{NEW_GAME}\r\n")).status, 201);
    assert_eq!(site.send("POST", "/api/games", &[], vec![b' '; 65_537]).verdict(), "413 too-large");
    for path in ["/api", "/api/nothing", "/api/games/nothing", "/api/games/%00", "/api/games/%ff", "/../Cargo.toml"] {
        assert_eq!(site.get(path).verdict(), "404 not-found", "{path}");
    }
    let room = Room::open(&site, json!({"game": "soccer"}), &[]);
    for path in [&*format!("/api/games/room:{}/preview.png", room.code), "/api/rooms/%00", "/api/rooms/AB%00CDE"] {
        assert_eq!(site.get(path).verdict(), "404 not-found", "{path}");
    }
    assert_eq!(site.get(&site.friends(&[]).path("/events")).verdict(), "400 bad-request");
}

/// Walks the API's own description, so that a new route is covered without being named here.
#[test]
fn no_route_fails_on_odd_values() {
    let site = Site::with(crate::site::lift_rate_limits);
    let (game, room) = (site.friends(&["0"]), Room::open(&site, json!({"game": "soccer"}), &["Ala"]));
    let description = site.get("/api/openapi.json").json();
    let odd = [json!(null), json!(0), json!(-1), json!(255), json!(u64::MAX), json!(""), json!("\u{0}é"), json!([""])];
    let mut operations = 0;
    for (pattern, methods) in description["paths"].as_object().unwrap() {
        let path = pattern.replace("{id}", &game.id).replace("{room}", &room.code).replace("{player}", "1");
        for (method, operation) in methods.as_object().unwrap() {
            let person = pattern.starts_with("/api/me").then(|| crate::people::Device::of_new(&site, "Ala").token);
            let place = if pattern.contains("{room}") { &room.organiser } else { &game.tokens[1] };
            let token = person.as_ref().unwrap_or(place);
            operations += 1;
            let mut bodies = vec![Value::Null];
            for field in fields(&description, &operation["requestBody"]["content"]["application/json"]["schema"]) {
                bodies.extend(odd.iter().map(|value| {
                    let mut body = json!({"game": "soccer:size=4x4", "seats": ["me", "me"], "ply": 1, "turn": "9"});
                    body[&field] = value.clone();
                    body
                }));
            }
            for body in bodies {
                let text = if body.is_null() { String::new() } else { body.to_string() };
                let bearer = [("authorization", &*format!("Bearer {token}"))];
                let answer = site.send(&method.to_uppercase(), &path.replace(['{', '}'], ""), &bearer, text);
                let explained = answer.status < 500 && answer.json()["error"]["message"].is_string();
                assert!(answer.status < 300 || explained, "{method} {pattern} {body}: {answer:?}");
            }
        }
    }
    assert!(operations > 30, "{operations}");
}

fn fields(description: &Value, schema: &Value) -> Vec<String> {
    if let Some(reference) = schema["$ref"].as_str() {
        return fields(description, description.pointer(&reference[1..]).expect("references resolve"));
    }
    let parts = ["allOf", "oneOf"].iter().filter_map(|kind| schema[kind].as_array()).flatten();
    let own = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys().cloned());
    parts.flat_map(|part| fields(description, part)).chain(own).collect()
}

#[test]
fn every_answer_carries_the_security_headers() {
    let site = Site::new();
    for path in ["/", "/api/health", "/api/nothing", "/api/qr?text=%3Cscript%3E"] {
        let answer = site.get(path);
        let policy = answer.headers["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
        assert_eq!(answer.headers["x-content-type-options"], "nosniff");
        assert_eq!(answer.headers["referrer-policy"], "no-referrer");
    }
    let worker = site.get("/host/offline/worker.js");
    let again =
        site.send("GET", "/host/offline/worker.js", &[("if-none-match", worker.headers["etag"].to_str().unwrap())], "");
    for answer in [worker, again] {
        assert!(answer.headers["content-security-policy"].to_str().unwrap().contains("'wasm-unsafe-eval'"));
    }
    let from_elsewhere = site.send("POST", "/api/games", &[("sec-fetch-site", "cross-site")], NEW_GAME);
    assert_eq!(from_elsewhere.verdict(), "403 cross-site");
}

#[test]
fn large_answers_are_compressed_and_unchanged_files_are_not_sent_again() {
    let site = Site::new();
    let packed = site.send("GET", "/api/openapi.json", &[("accept-encoding", "br, gzip")], "");
    let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&packed.body[..])).unwrap();
    assert_eq!(unpacked, site.get("/api/openapi.json").text());
    let page = site.get("/");
    assert_eq!(site.send("GET", "/", &[("if-none-match", page.headers["etag"].to_str().unwrap())], "").status, 304);
}

#[test]
fn rates_are_counted_by_address_and_only_a_trusted_proxy_may_name_one() {
    let create = |site: &Site, hops| site.send("POST", "/api/games", &[("x-forwarded-for", hops)], NEW_GAME).status;
    let direct = Site::with(|config| config.games_per_minute = 1);
    assert_eq!(["192.0.2.1", "192.0.2.2"].map(|hops| create(&direct, hops)), [201, 429]);

    let proxied = Site::with(|config| {
        config.games_per_minute = 1;
        config.trusted_proxies = vec!["127.0.0.0/8".parse().unwrap()];
    });
    let hops = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.2", "2001:db8::1", "2001:db8::2"];
    assert_eq!(hops.map(|hops| create(&proxied, hops)), [201, 201, 429, 201, 429]);
    let with_ports =
        ["192.0.2.4:50000", "192.0.2.5:50000", "192.0.2.4:50001", "é, 192.0.2.5", "[2001:db8::3]:1", "[2001:db8::4]"];
    assert_eq!(with_ports.map(|hops| create(&proxied, hops)), [201, 201, 429, 429, 429, 429]);
    assert_eq!(create(&proxied, "unknown"), 201, "none of them was charged to the proxy");

    let slow = Site::with(|config| config.requests_per_minute = 1);
    assert_eq!(["/api/server", "/api/server", "/"].map(|path| slow.get(path).status), [200, 429, 200]);
}

#[test]
fn sockets_are_limited_and_their_places_come_back() {
    for (own, all, refusal) in [(4, 100, 429), (0, 4, 503)] {
        let site = Site::with(|config| (config.sockets_per_address, config.max_sockets) = (own, all));
        let created = site.send("POST", "/api/games", &[], NEW_GAME).json();
        let path = format!("/api/games/{}/events", created["id"].as_str().unwrap());
        let mut open = Vec::from_iter((0..4).map(|_| site.watch(&path)));
        assert_eq!(site.try_watch(&path).err(), Some(refusal));
        open.pop();
        eventually("a place is free", || site.try_watch(&path).is_ok());
    }
}

#[test]
fn a_socket_that_says_too_much_is_closed() {
    let site = Site::new();
    let game = site.friends(&[]);
    let (mut long, mut chatty) = (game.watch(0), game.watch(0));
    long.send(&"x".repeat(1_025));
    (0..101).for_each(|_| chatty.send("ping"));
    // Unread input can make the system reset the connection before the code arrives.
    assert!(matches!(long.closed(), Some(1009) | None));
    assert_eq!(chatty.closed(), Some(1008));
}

#[test]
fn invitations_never_name_loopback() {
    assert_eq!(Site::new().get("/api/server").json()["origin"], Value::Null);
    let public = Site::with(|config| config.public_url = "https://play.example.org/".parse().ok());
    assert_eq!(public.get("/api/server").json()["origin"], "https://play.example.org");
    assert!(public.server.shared_qr_code().unwrap().contains('█'));
}
