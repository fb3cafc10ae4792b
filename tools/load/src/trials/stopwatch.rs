//! A game in which nobody moves, so that its clock shows what an outage costs.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

use crate::{Client, Report, Target};

/// Clocks count whole milliseconds.
const ROUNDING_MS: i64 = 5;

pub(super) struct Stopwatch {
    target: Target,
    path: String,
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    asked: Instant,
    pub remaining_ms: i64,
}

impl Stopwatch {
    pub async fn start(target: &Target) -> Result<Stopwatch> {
        let mut client = Client::new(target);
        let request = json!({"game": "soccer", "seats": ["me", "me"], "clock": {"initial_ms": 86_400_000}});
        let created = client.call("POST", "/api/games", "", &request).await?.success()?;
        let [id, token] = ["id", "token"].map(|field| created[field].as_str().unwrap_or_default());
        let path = format!("/api/games/{id}");
        for ply in 0..2 {
            client.call("POST", &format!("{path}/turns"), token, &json!({"ply": ply, "turn": "0"})).await?.success()?;
        }
        Ok(Stopwatch { target: target.clone(), path })
    }

    pub async fn read(&self) -> Result<Reading> {
        let asked = Instant::now();
        let game = Client::new(&self.target).get(&self.path).await?.success()?;
        Ok(Reading { asked, remaining_ms: game["clock"]["remaining_ms"][0].as_i64().context("no clock")? })
    }

    /// Requires that none of `outage` was charged since `before`, and gives what was.
    pub async fn check(&self, before: Reading, outage: Duration, report: &mut Report) -> Result<i64> {
        let charged = before.remaining_ms - self.read().await?.remaining_ms;
        let up = (before.asked.elapsed() - outage).as_millis() as i64;
        let fault = format!("a clock lost {charged} ms over {up} ms of service and {outage:.0?} of outage");
        report.require(charged <= up + ROUNDING_MS, fault);
        Ok(charged)
    }
}
