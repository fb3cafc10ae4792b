//! `quadrille connect`, against a real server behind a proxy that can lose answers.

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use quadrille_load::{Client, ServerProcess, Stage, Target};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use super::{QUADRILLE, sqlite};

const SMALL: &str = "soccer:size=6x8";
/// How many looks, 10 ms apart, something may take before it never will.
const LOOKS: usize = 6_000;

struct Site {
    server: ServerProcess,
    client: Client,
    /// The proxy's, which outlasts the server's restarts.
    address: String,
    home: TempDir,
    _stage: Stage,
}

/// Passes bytes on, but hangs up in the place of every `period`-th answer.
async fn relay(mut near: TcpStream, target: Target, answers: Arc<AtomicUsize>, period: usize) -> Option<()> {
    let mut far = target.connect().await.ok()?;
    let ((mut requests, mut back), (mut replies, mut onward)) = (near.split(), far.split());
    let answer = async {
        let mut bytes = vec![0; 1 << 16];
        loop {
            let length = replies.read(&mut bytes).await.ok().filter(|&length| length > 0)?;
            (!answers.fetch_add(1, Relaxed).is_multiple_of(period)).then_some(())?;
            back.write_all(&bytes[..length]).await.ok()?;
        }
    };
    tokio::select! {
        _ = tokio::io::copy(&mut requests, &mut onward) => None,
        lost = answer => lost,
    }
}

impl Site {
    async fn losing_every(period: usize) -> Site {
        let (stage, listener) = (sqlite(), TcpListener::bind("127.0.0.1:0").await.unwrap());
        let (server, address) = (stage.serve().unwrap(), format!("http://{}", listener.local_addr().unwrap()));
        let (target, answers) = (server.target.clone(), Arc::new(AtomicUsize::new(1)));
        tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                tokio::spawn(relay(near, target.clone(), answers.clone(), period));
            }
        });
        Site { client: Client::new(&server.target), server, address, home: tempfile::tempdir().unwrap(), _stage: stage }
    }

    async fn new() -> Site {
        Site::losing_every(usize::MAX).await
    }

    /// Makes one of the `games` or `rooms`: its path in the API, its page, and its maker's token.
    async fn make(&mut self, kind: &str, request: Value) -> [String; 3] {
        let made = self.post(&format!("/api/{kind}"), "", request).await;
        let [id, token] = ["id", "token"].map(|field| made[field].as_str().unwrap());
        let page = format!("/{}/{}", &kind[..1], made["code"].as_str().unwrap_or(id));
        [format!("/api/{kind}/{id}"), page, token.to_owned()]
    }

    async fn post(&mut self, path: &str, token: &str, body: Value) -> Value {
        self.client.call("POST", path, token, &body).await.unwrap().success().unwrap()
    }

    async fn until(&mut self, path: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let mut seen = Value::Null;
        for _ in 0..LOOKS {
            seen = self.client.get(path).await.unwrap().json();
            if holds(&seen) {
                return seen;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        panic!("it stays {seen}");
    }

    fn connect(&self, page: &str, arguments: &[&str]) -> Bot {
        let mut command = Command::new(QUADRILLE);
        command.args(["connect", &format!("{}{page}", self.address)]).args(arguments).current_dir(&self.home);
        command.env("HOME", self.home.path()).env_remove("XDG_DATA_HOME");
        let log = tempfile::NamedTempFile::new().unwrap();
        command.stdin(Stdio::null()).stdout(log.as_file().try_clone().unwrap());
        Bot { process: command.stderr(log.as_file().try_clone().unwrap()).spawn().unwrap(), log }
    }
}

/// Dropping it is `kill -9`.
struct Bot {
    process: Child,
    log: tempfile::NamedTempFile,
}

impl Bot {
    async fn ends(mut self, code: i32, having_said: &str) {
        for _ in 0..LOOKS {
            if self.process.try_wait().unwrap().is_none() {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        }
        let (status, log) = (self.process.try_wait().unwrap(), std::fs::read_to_string(&self.log).unwrap());
        assert!(status.and_then(|it| it.code()) == Some(code) && log.contains(having_said), "{status:?}: {log}");
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
        if std::thread::panicking() {
            println!("{}", std::fs::read_to_string(&self.log).unwrap_or_default());
        }
    }
}

fn has(field: &'static str, count: usize) -> impl Fn(&Value) -> bool {
    move |value| value[field].as_array().unwrap().len() == count
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_keeps_its_seat_through_restarts_and_follows_a_takeback() {
    let mut site = Site::new().await;
    let [game, page, token] = &site.make("games", json!({"game": "amazons", "seats": ["me", "open"]})).await;
    let (turns, arguments) = (&format!("{game}/turns"), ["random", "--name", "Robo"]);
    let bot = site.connect(page, &arguments);
    site.post(turns, token, json!({"ply": 0, "turn": "d1-d2/d1"})).await;
    let seats = &site.until(game, has("turns", 2)).await["seats"];
    assert_eq!(json!([seats[0]["bot"], seats[1]["bot"], seats[1]["name"]]), json!([null, true, "Robo"]));

    drop(bot);
    let bot = site.connect(page, &arguments);
    site.post(&format!("{game}/takeback"), token, json!({})).await;
    site.until(game, has("turns", 0)).await;
    site.server.start().unwrap();
    site.client = Client::new(&site.server.target);
    site.post(turns, token, json!({"ply": 0, "turn": "g1-g2/g1"})).await;
    site.until(game, has("turns", 2)).await;
    site.connect(page, &arguments).ends(1, "no-open-seat").await;
    site.post(&format!("{game}/resign"), token, json!({})).await;
    bot.ends(0, "won (resign)").await;
    let record = site.client.get(&format!("{game}/record")).await.unwrap().text();
    assert!(record.contains("[BlackType \"program\"]") && !record.contains("WhiteType"), "{record}");
}

#[tokio::test(flavor = "multi_thread")]
async fn lost_answers_cost_no_seat_and_no_turn_of_a_series() {
    let mut site = Site::losing_every(5).await;
    let request = json!({"game": "amazons:size=4x4", "seats": ["open", "engine:1"], "games": 2});
    let [game, page, _] = &site.make("games", request).await;
    site.connect(page, &["random"]).ends(0, "seat 2").await;
    let next = format!("/api/games/{}", site.until(game, |_| true).await["rematch"].as_str().unwrap());
    let last = site.until(&next, |_| true).await;
    assert_eq!(
        json!([last["series"]["over"], last["status"]["reason"], last["seats"][1]["bot"]]),
        json!([true, "stuck", true])
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_failing_bot_is_started_again_and_resigns_in_the_end() {
    let mut site = Site::new().await;
    let clock = json!({"initial_ms": 600_000, "increment_ms": 0});
    let [game, page, token] =
        &site.make("games", json!({"game": SMALL, "seats": ["open", "me"], "clock": clock})).await;
    site.connect("/g/", &["random"]).ends(2, "a game's link").await;
    site.connect("/g/nothing", &["random"]).ends(1, "not-found").await;
    site.connect(page, &["ugi:./missing"]).ends(2, "cannot start").await;
    site.connect(page, &["ugi:sh missing.sh"]).ends(1, "does not start").await;

    let go = "echo $line >>asked; [ $(wc -l <asked) = 3 ] || { echo out of cheese >&2; exit; }; echo bestmove 0";
    let script = format!(
        "while read -r line; do case $line in ugi) echo ugiok;; isready) echo readyok;; go*) {go};; esac; done"
    );
    let bot = site.connect(page, &[&format!("ugi:sh -c '{script}'"), "--time", "900000"]);
    site.until(game, has("turns", 1)).await;
    site.post(&format!("{game}/turns"), token, json!({"ply": 1, "turn": "2"})).await;
    bot.ends(0, "--after \"0 2\"\n").await;
    assert_eq!(site.until(game, |_| true).await["status"]["reason"], "resign");
    let asked = std::fs::read_to_string(site.home.path().join("asked")).unwrap();
    let times =
        Vec::from_iter(asked.lines().map(|line| line.trim_start_matches("go movetime ").parse::<u32>().unwrap()));
    assert!(times.len() == 6 && times.iter().all(|&time| time < 30_000), "a share of its clock: {times:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn bots_of_one_name_play_a_round_robin_out() {
    let mut site = Site::new().await;
    for (spec, rounds) in [("soccer:size=4x4", 3), ("amazons:size=5x5,players=3", 1)] {
        let [room, page, token] = &site.make("rooms", json!({"game": spec})).await;
        let bots = [(); 3].map(|()| site.connect(page, &["random"]));
        let players = &site.until(room, has("players", 3)).await["players"];
        assert_eq!(json!([players[2]["name"], players[2]["bot"]]), json!(["random (3)", true]));
        for round in 1..=rounds {
            site.post(&format!("{room}/rounds"), token, json!({"round": round})).await;
            site.until(room, |room| room["rounds"][round - 1]["over"] == true).await;
        }
        for bot in bots {
            bot.ends(0, "The event is over: place").await;
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_that_is_stopped_leaves_an_arena_and_comes_back() {
    let mut site = Site::new().await;
    let [room, page, token] = &site.make("rooms", json!({"game": "soccer:size=4x4", "system": "arena"})).await;
    let first = site.connect(page, &["random", "--name", "A"]);
    site.until(room, has("players", 1)).await;
    let second = site.connect(page, &["random", "--name", "B"]);
    site.until(room, has("players", 2)).await;
    site.post(&format!("{room}/rounds"), token, json!({"round": 1})).await;
    let games = |room: &Value| room["rounds"][0]["games"].as_array().unwrap().len();
    site.until(room, |room| games(room) > 1).await;

    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", first.process.id())]).status().unwrap().success());
    first.ends(1, "the same command").await;
    let so_far = games(&site.until(room, |room| room["players"][0]["absent"] == true).await);
    let first = site.connect(page, &["random", "--name", "A"]);
    site.until(room, |room| games(room) > so_far && has("players", 2)(room)).await;
    site.client.call("DELETE", &format!("{room}/players/2"), token, &Value::Null).await.unwrap().success().unwrap();
    second.ends(1, "removed").await;
    site.client.call("PATCH", room, token, &json!({"finished": true})).await.unwrap().success().unwrap();
    first.ends(0, "The event is over").await;
}

impl Site {
    /// Posts a challenge, and gives its path.
    async fn challenge(&mut self, token: &str, request: Value) -> String {
        format!("/api/challenges/{}", self.post("/api/challenges", token, request).await["id"].as_str().unwrap())
    }

    /// Waits for a challenge to be taken, and gives its game's path and the maker's seat.
    async fn game_of(&mut self, challenge: &str, token: &str) -> (String, u64) {
        let taken = self.post(&format!("{challenge}/wait"), token, json!({})).await;
        let game = format!("/api/games/{}", taken["game_id"].as_str().unwrap_or_else(|| panic!("{taken}")));
        let seat = self.mine(&game, token).await["yours"][0].as_u64().unwrap();
        (game, seat)
    }

    async fn mine(&mut self, path: &str, token: &str) -> Value {
        self.client.call("GET", path, token, &Value::Null).await.unwrap().success().unwrap()
    }

    /// Plays sideways when it is the seat's turn, and waits for the bot's answer.
    async fn exchange(&mut self, (game, seat): &(String, u64), token: &str) -> Value {
        let ply = self.until(game, |game| game["status"]["to_move"] == *seat).await["turns"].as_array().unwrap().len();
        self.post(&format!("{game}/turns"), token, json!({"ply": ply, "turn": "2"})).await;
        self.until(game, has("turns", ply + 2)).await
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_takes_the_challenges_that_suit_it_and_stays_one_person() {
    let mut site = Site::losing_every(7).await;
    let person = site.post("/api/people", "", json!({"name": "Ala"})).await;
    let (token, day) = (person["token"].as_str().unwrap(), json!({"per_turn_ms": 86_400_000}));
    let unsuited = [
        site.challenge(token, json!({"game": "soccer", "clock": {"per_turn_ms": 7_200_000}, "bots": false})).await,
        site.challenge(token, json!({"game": "amazons", "clock": day})).await,
    ];
    let slow = site.challenge(token, json!({"game": "soccer", "clock": day})).await;
    let live = site.challenge(token, json!({"game": "soccer", "clock": {"per_turn_ms": 60_000}, "rated": true})).await;
    // It goes straight on, which is no turn of Amazons.
    let script = "while read -r line; do case $line in ugi) echo ugiok;; isready) echo readyok;; \
        go*) echo $line >>asked; echo bestmove 0;; esac; done";
    let arguments = [&format!("ugi:sh -c '{script}'"), "--name", "Robo", "--time", "900000"];
    let bot = site.connect("", &arguments);
    let (slow, live) = (site.game_of(&slow, token).await, site.game_of(&live, token).await);
    let seat = &site.exchange(&live, token).await["seats"][2 - live.1 as usize];
    assert_eq!(json!([seat["name"], seat["bot"]]), json!(["Robo", true]));
    site.exchange(&slow, token).await;
    let log = std::fs::read_to_string(&bot.log).unwrap();
    let id = log.split_once("/people/").unwrap().1.lines().next();
    let direct = site.challenge(token, json!({"game": "amazons", "clock": day, "to": id})).await;
    assert_eq!(site.post(&format!("{direct}/wait"), token, json!({})).await["state"], "declined");
    let direct = site.challenge(token, json!({"game": SMALL, "clock": day, "to": id})).await;
    site.game_of(&direct, token).await;

    drop(bot);
    let bot = site.connect("/", &arguments);
    site.exchange(&live, token).await;
    site.server.start().unwrap();
    site.client = Client::new(&site.server.target);
    site.exchange(&slow, token).await;
    site.post(&format!("{}/resign", live.0), token, json!({})).await;
    let log = || std::fs::read_to_string(&bot.log).unwrap();
    site.until("/api/health", |_| log().contains("Its rating at soccer is 1662")).await;
    assert!(log().contains("won (resign)") && log().contains("Taking no challenges at amazons"), "{}", log());
    for challenge in unsuited {
        assert_eq!(site.mine(&challenge, token).await["state"], "open");
    }
    let asked = std::fs::read_to_string(site.home.path().join("asked")).unwrap();
    let mut times = asked.lines().map(|line| line.trim_start_matches("go movetime ").parse::<u32>().unwrap());
    assert!(times.any(|time| (1_000..=30_000).contains(&time)), "half of a turn's minute: {asked}");
}
