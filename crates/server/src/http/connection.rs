use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::response::IntoResponse;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutStream;
use tower::ServiceExt;

use crate::app::App;
use crate::limits::{Client, is_proxy, sender};

/// For a request's head, and so for an idle connection. Longer than proxies usually keep one.
const HEAD_TIMEOUT: Duration = Duration::from_secs(75);
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(1);
/// A reader that takes nothing for this long is cut off.
const STALL_TIMEOUT: Duration = Duration::from_secs(20);
const LARGEST_HEAD: usize = 64 << 10;

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub IpAddr);

pub(crate) async fn accept(app: App, router: Router, listener: TcpListener) {
    while let Some(accepted) = app.stopping.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => drop(app.tasks.spawn(serve(app.clone(), router.clone(), stream, peer.ip()))),
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn serve(app: App, router: Router, stream: TcpStream, peer: IpAddr) {
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(STALL_TIMEOUT));
    let client = (!is_proxy(peer, &app.config)).then(|| Client::at(peer));
    let place = app.connections.enter(client);

    let service = service_fn(|mut request: Request<Incoming>| {
        let client = Client::at(sender(peer, request.headers(), &app.config));
        request.extensions_mut().insert(client);
        request.extensions_mut().insert(Peer(peer));
        let (router, refusal) = (router.clone(), place.as_ref().err().cloned());
        async move {
            match refusal {
                Some(refusal) => Ok(refusal.into_response()),
                None => router.oneshot(request).await,
            }
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).max_buf_size(LARGEST_HEAD).keep_alive(place.is_ok());
    http.header_read_timeout(if place.is_ok() { HEAD_TIMEOUT } else { REFUSAL_TIMEOUT });
    let mut connection = pin!(http.serve_connection(TokioIo::new(Box::pin(stream)), service).with_upgrades());
    if app.stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
