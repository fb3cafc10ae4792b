//! Strangers who meet.

mod challenges;
mod safety;

use quadrille_load::Answer;
use serde_json::{Value, json};

use crate::site::{Site, column, text};

/// A person, at one server.
#[derive(Clone)]
struct Visitor<'site> {
    site: &'site Site,
    id: String,
    token: String,
}

impl<'site> Visitor<'site> {
    fn new(site: &'site Site, name: &str) -> Visitor<'site> {
        Visitor::of(site, &site.post("/api/people", "", json!({"name": name})))
    }

    fn of(site: &'site Site, signed_in: &Answer) -> Visitor<'site> {
        let person = signed_in.success().unwrap();
        Visitor { site, id: text(&person["id"]), token: text(&person["token"]) }
    }

    fn at(&self, site: &'site Site) -> Visitor<'site> {
        Visitor { site, ..self.clone() }
    }

    fn call(&self, method: &str, path: &str) -> Answer {
        self.site.call(method, path, &self.token, Value::Null)
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.call("GET", path).success().unwrap()
    }

    fn ask(&self, more: Value) -> Answer {
        let mut request = json!({"game": "soccer", "clock": {"initial_ms": 600_000, "increment_ms": 0}});
        request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.site.post("/api/challenges", &self.token, request)
    }

    /// Gives its id.
    #[track_caller]
    fn challenge(&self, more: Value) -> String {
        let answer = self.ask(more);
        assert_eq!(answer.status, 201, "{}", answer.text());
        text(&answer.json()["id"])
    }

    fn on(&self, challenge: &str, action: &str) -> Answer {
        self.call("POST", &format!("/api/challenges/{challenge}/{action}"))
    }

    /// Gives the game's path.
    #[track_caller]
    fn accept(&self, challenge: &str) -> String {
        let path = format!("/api/challenges/{challenge}/accept");
        let taken = self.site.post(&path, &self.token, json!({"watch": true})).success().unwrap();
        format!("/api/games/{}", text(&taken["game"]))
    }

    fn withdraw(&self, challenge: &str) -> String {
        self.call("DELETE", &format!("/api/challenges/{challenge}")).verdict()
    }

    fn state_of(&self, challenge: &str) -> Value {
        self.get(&format!("/api/challenges/{challenge}"))["state"].take()
    }

    fn sees(&self) -> Value {
        column(&self.get("/api/challenges")["challenges"], "id")
    }

    fn games(&self) -> Value {
        column(&self.get("/api/me/games?limit=200")["games"], "id")
    }

    /// The name on the other seat of a game for two.
    fn opponent_in(&self, game: &str) -> Value {
        let mut view = self.get(game);
        let other = 2 - view["yours"][0].as_u64().unwrap() as usize;
        view["seats"][other]["name"].take()
    }
}

/// Has all of them do it at the same moment.
fn at_once<T: Send>(visitors: &[Visitor], work: impl Fn(&Visitor) -> T + Sync) -> Vec<T> {
    let start = std::sync::Barrier::new(visitors.len());
    let run = |visitor| {
        start.wait();
        work(visitor)
    };
    std::thread::scope(|threads| {
        let running = Vec::from_iter(visitors.iter().map(|visitor| threads.spawn(|| run(visitor))));
        running.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}
