//! Requests that outlast a lost connection. Each is one that the API lets us repeat.

use std::cell::Cell;
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Bytes;
use hyper::client::conn::http1::{self, SendRequest};
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, HOST, LOCATION, RETRY_AFTER, USER_AGENT};
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::{sleep, timeout};

use super::wire::Wire;
use crate::failure::{Failure, Outcome};
use crate::output::{printable, warn};

pub const PATIENCE: Duration = Duration::from_secs(10);
/// Short, since clocks run again as soon as a server is back.
pub const PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE_S: u64 = 60;
const LARGEST_ANSWER: usize = 32 << 20;

type Trouble = Box<dyn std::error::Error + Send + Sync>;

/// The server's no.
#[derive(Deserialize)]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    pub code: String,
    message: String,
}

impl From<Refusal> for Failure {
    fn from(Refusal { code, message, .. }: Refusal) -> Failure {
        Failure::input(printable(&format!("the server says: {message} ({code})")))
    }
}

#[derive(Deserialize)]
struct Refused {
    error: Refusal,
}

pub struct Client {
    pub wire: Wire,
    /// The bot's. It goes with every request.
    pub token: Option<String>,
    connection: Cell<Option<SendRequest<Full<Bytes>>>>,
    /// Until the server has answered once, silence twice more likely means a wrong address than an outage.
    has_answered: Cell<bool>,
    /// What the latest answer took.
    pub round_trip: Cell<Duration>,
}

impl Client {
    pub fn new(wire: Wire) -> Client {
        Client { wire, token: None, connection: None.into(), has_answered: false.into(), round_trip: Cell::default() }
    }

    /// The same bot's, with a connection of its own.
    pub fn another(&self) -> Client {
        Client { token: self.token.clone(), has_answered: self.has_answered.clone(), ..Client::new(self.wire.clone()) }
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Outcome<T> {
        Ok(self.call(Method::GET, path, Value::Null).await??)
    }

    /// Asks until the server says yes or no. `path` is under `/api`.
    pub async fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Value,
    ) -> Outcome<Result<T, Refusal>> {
        let (address, mut failures) = (&self.wire.address, 0);
        loop {
            let answer = timeout(PATIENCE, self.send(&method, path, &body)).await;
            let answer = answer.unwrap_or_else(|_| Err("no answer comes".into()));
            let asked_pause = answer.as_ref().ok().and_then(asked_pause);
            match answer.and_then(|answer| self.read(&answer)) {
                Ok(verdict) => {
                    if failures > 1 {
                        warn("The server answers again.");
                    }
                    return Ok(verdict);
                }
                Err(why) if !self.has_answered.get() && failures > 0 => {
                    return Err(Failure::input(printable(&format!("cannot reach Quadrille at {address}: {why}"))));
                }
                Err(why) if failures == 1 => {
                    warn(printable(&format!("No contact with {address}: {why}. Still trying.")))
                }
                Err(_) => {}
            }
            // The first failure is most often an idle connection that the other end has closed.
            sleep(asked_pause.unwrap_or(PAUSE * failures.min(1))).await;
            failures += 1;
        }
    }

    async fn send(&self, method: &Method, path: &str, body: &Value) -> Result<Response<Bytes>, Trouble> {
        let address = &self.wire.address;
        let request = Request::builder().method(method).uri(format!("{}/api{path}", address.prefix));
        let mut request = request
            .header(HOST, &address.authority)
            .header(USER_AGENT, concat!("quadrille/", env!("CARGO_PKG_VERSION")))
            .header(CONTENT_TYPE, "application/json");
        if let Some(token) = &self.token {
            request = request.header(AUTHORIZATION, format!("Bearer {token}"));
        }
        let request = request.body(if body.is_null() { Full::default() } else { body.to_string().into() })?;
        let mut connection = match self.connection.take().filter(|connection| !connection.is_closed()) {
            Some(connection) => connection,
            None => {
                let (connection, driver) = http1::handshake(TokioIo::new(self.wire.open().await?)).await?;
                tokio::spawn(driver);
                connection
            }
        };
        connection.ready().await?;
        let sent = Instant::now();
        let (head, body) = connection.send_request(request).await?.into_parts();
        let body = Limited::new(body, LARGEST_ANSWER).collect().await?.to_bytes();
        self.round_trip.set(sent.elapsed());
        self.connection.set(Some(connection));
        Ok(Response::from_parts(head, body))
    }

    /// Whatever is not the API's own last word, such as a proxy's page, is worth another try.
    fn read<T: DeserializeOwned>(&self, answer: &Response<Bytes>) -> Result<Result<T, Refusal>, Trouble> {
        let status = answer.status();
        let verdict = if status == StatusCode::NO_CONTENT {
            serde_json::from_value(Value::Null).map(Ok)
        } else if status.is_success() {
            serde_json::from_slice(answer.body()).map(Ok)
        } else {
            serde_json::from_slice(answer.body()).map(|Refused { error }| Err(Refusal { status, ..error }))
        };
        let verdict = verdict.map_err(|_| match answer.headers().get(LOCATION) {
            Some(place) => format!("it redirects to {}", String::from_utf8_lossy(place.as_bytes())),
            None if status.is_success() => "its answer is not one that this release knows".to_owned(),
            None => format!("it answers {status}"),
        })?;
        self.has_answered.set(true);
        let passes = status.is_server_error() || matches!(status.as_u16(), 408 | 429);
        match verdict {
            Err(refusal) if passes => Err(refusal.message.into()),
            verdict => Ok(verdict),
        }
    }
}

fn asked_pause(answer: &Response<Bytes>) -> Option<Duration> {
    let seconds: u64 = answer.headers().get(RETRY_AFTER)?.to_str().ok()?.parse().ok()?;
    Some(Duration::from_secs(seconds.clamp(1, LONGEST_PAUSE_S)))
}
