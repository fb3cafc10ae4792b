//! WebSockets that pass a feed on. The next message is made only when the last has been sent, so
//! a slow reader falls behind without costing memory.

use std::pin::pin;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use axum::http::request::Parts;
use axum::response::Response;
use futures_util::{Stream, StreamExt};
use tokio::time::{Instant, MissedTickBehavior, interval, interval_at, timeout};

use crate::app::App;
use crate::error::{ApiError, ApiResult, Unfit};
use crate::limits::{Client, Place};
use crate::secrets::random_number;

const LARGEST_MESSAGE: usize = 1 << 10;
const PING_PERIOD: Duration = Duration::from_secs(30);
const MOST_SILENT_PERIODS: u32 = 4;
const MOST_MESSAGES_IN_A_PERIOD: u32 = 100;
const PROBE_PERIOD: Duration = Duration::from_secs(4);

/// What a route makes of the other side of its socket.
pub(crate) trait Listener: Send + 'static {
    /// Takes any text but `ping`. True starts the probes.
    fn hear(&mut self, _text: &str) -> impl Future<Output = bool> + Send {
        async { false }
    }

    /// How long a probe took. `None` once it is overdue, or the other side has gone while this server runs on.
    fn echo(&mut self, _round_trip: Option<Duration>) {}
}

impl Listener for () {}

/// A ping that is timed. A browser answers it whatever its page does.
struct Probe {
    /// Random, so that it cannot be answered before it has arrived.
    payload: [u8; 8],
    sent: Instant,
    /// Whether the one before went unanswered, which has been told.
    overdue: bool,
}

/// A request for a WebSocket that is within the limits.
pub(crate) struct Upgrade(App, WebSocketUpgrade, Place);

impl FromRequestParts<App> for Upgrade {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Upgrade> {
        let upgrade = WebSocketUpgrade::from_request_parts(parts, app).await;
        let upgrade = upgrade.map_err(|_| Unfit::NoSocket)?;
        let place = app.sockets.enter(Some(Client::from_request_parts(parts, app).await?))?;
        Ok(Upgrade(app.clone(), upgrade, place))
    }
}

impl Upgrade {
    pub fn feed(self, feed: impl Stream<Item = Utf8Bytes> + Send + 'static) -> Response {
        self.converse(feed, ())
    }

    pub fn converse(
        self,
        feed: impl Stream<Item = Utf8Bytes> + Send + 'static,
        mut listener: impl Listener,
    ) -> Response {
        let Upgrade(app, upgrade, place) = self;
        let upgrade = upgrade.read_buffer_size(LARGEST_MESSAGE).write_buffer_size(0);
        // Taken now, or a stop between the handshake and the socket's task would not wait for its closing.
        let held = (place, app.tasks.token());
        upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).on_upgrade(async move |mut socket| {
            let _held = held;
            let code = relay(&app, &mut socket, feed, &mut listener).await;
            if !app.stopping.is_cancelled() {
                listener.echo(None);
            }
            let close = Message::Close(Some(CloseFrame { code, reason: Utf8Bytes::default() }));
            let _ = timeout(Duration::from_secs(1), socket.send(close)).await;
        })
    }
}

/// Gives the code to close with.
async fn relay(
    app: &App,
    socket: &mut WebSocket,
    feed: impl Stream<Item = Utf8Bytes>,
    listener: &mut impl Listener,
) -> u16 {
    let (mut feed, mut stopping) = (pin!(feed), pin!(app.stopping.cancelled()));
    let mut pings = interval_at(Instant::now() + PING_PERIOD, PING_PERIOD);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut probes = interval(PROBE_PERIOD);
    probes.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut probing, mut probe) = (false, None::<Probe>);
    let (mut heard, mut silent_periods) = (0, 0);
    loop {
        let message = tokio::select! {
            text = feed.next() => match text {
                Some(text) => Message::Text(text),
                None => return close_code::AGAIN,
            },
            received = socket.recv() => {
                heard += 1;
                match received {
                    None => return close_code::NORMAL,
                    Some(Err(_)) => return close_code::SIZE,
                    _ if heard > MOST_MESSAGES_IN_A_PERIOD => return close_code::POLICY,
                    Some(Ok(Message::Text(text))) if text == "ping" => Message::text(r#"{"type":"pong"}"#),
                    Some(Ok(Message::Text(text))) => {
                        probing |= listener.hear(&text).await;
                        continue;
                    }
                    Some(Ok(Message::Pong(payload))) => {
                        if let Some(answered) = probe.take_if(|probe| probe.payload == *payload) {
                            listener.echo(Some(answered.sent.elapsed()));
                        }
                        continue;
                    }
                    Some(Ok(_)) => continue,
                }
            }
            _ = probes.tick(), if probing => {
                let last = probe.take();
                if last.as_ref().is_some_and(|last| !last.overdue) {
                    listener.echo(None);
                }
                let payload = random_number().to_le_bytes();
                probe = Some(Probe { payload, sent: Instant::now(), overdue: last.is_some() });
                Message::Ping(payload.to_vec().into())
            }
            _ = pings.tick() => {
                silent_periods = if std::mem::take(&mut heard) == 0 { silent_periods + 1 } else { 0 };
                if silent_periods > MOST_SILENT_PERIODS {
                    return close_code::AWAY;
                }
                Message::Ping(Default::default())
            }
            () = &mut stopping => return close_code::RESTART,
        };
        if socket.send(message).await.is_err() {
            return close_code::AWAY;
        }
    }
}
