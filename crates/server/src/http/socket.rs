//! WebSockets that pass a feed on. The next message is made only when the last has been sent, so
//! a slow reader falls behind without costing memory.

use std::pin::pin;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use axum::http::request::Parts;
use axum::response::Response;
use futures_util::{Stream, StreamExt};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::app::App;
use crate::error::{ApiError, ApiResult, Unfit};
use crate::limits::{Client, Place};

const LARGEST_MESSAGE: usize = 1 << 10;
const PING_PERIOD: Duration = Duration::from_secs(30);
const MOST_SILENT_PERIODS: u32 = 4;
const MOST_MESSAGES_IN_A_PERIOD: u32 = 100;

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
        let Upgrade(app, upgrade, place) = self;
        let upgrade = upgrade.read_buffer_size(LARGEST_MESSAGE).write_buffer_size(0);
        // Taken now, or a stop between the handshake and the socket's task would not wait for its closing.
        let held = (place, app.tasks.token());
        upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).on_upgrade(async move |mut socket| {
            let _held = held;
            let code = relay(&app, &mut socket, feed).await;
            let close = Message::Close(Some(CloseFrame { code, reason: Utf8Bytes::default() }));
            let _ = timeout(Duration::from_secs(1), socket.send(close)).await;
        })
    }
}

/// Gives the code to close with.
async fn relay(app: &App, socket: &mut WebSocket, feed: impl Stream<Item = Utf8Bytes>) -> u16 {
    let (mut feed, mut stopping) = (pin!(feed), pin!(app.stopping.cancelled()));
    let mut pings = interval_at(Instant::now() + PING_PERIOD, PING_PERIOD);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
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
                    Some(Ok(_)) => continue,
                }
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
