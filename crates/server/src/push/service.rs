//! Reaching a push service. Its address comes from a visitor, and must not lead into the server's own network.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, LazyLock};

use axum::body::Body;
use axum::http::header::HOST;
use axum::http::{Request, StatusCode, Uri};
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpStream, lookup_host};
use tokio_rustls::TlsConnector;

use crate::PublicUrl;

const LONGEST_ENDPOINT: usize = 2_048;
/// Chrome's and Chromium's.
const HOSTS: [&str; 2] = ["fcm.googleapis.com", "jmt17.google.com"];
/// Firefox's, Safari's and Edge's.
const DOMAINS: [&str; 3] = [".push.services.mozilla.com", ".push.apple.com", ".notify.windows.com"];

/// An address that notifications may be sent to.
pub(super) struct Endpoint {
    pub uri: Uri,
    pub origin: String,
    /// Whether the server's operator named its service, which may then be anywhere.
    is_named: bool,
}

impl Endpoint {
    pub fn allowed(text: &str, named: &[PublicUrl]) -> Option<Endpoint> {
        let uri: Uri = text.parse().ok().filter(|_| text.len() <= LONGEST_ENDPOINT)?;
        let (scheme, authority) = (uri.scheme_str()?, uri.authority()?.as_str().to_ascii_lowercase());
        let origin = format!("{scheme}://{authority}");
        let is_named = named.iter().any(|service| service.0.eq_ignore_ascii_case(&origin));
        // So it has no user and no port.
        let is_bare = authority.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
        let is_known = HOSTS.contains(&&*authority) || DOMAINS.iter().any(|domain| authority.ends_with(domain));
        (is_named || scheme == "https" && is_bare && is_known).then_some(Endpoint { uri, origin, is_named })
    }

    /// Whatever a name server answers, a browser's service is on the open internet.
    fn may_be_at(&self, address: &SocketAddr) -> bool {
        self.is_named || is_public(address.ip())
    }

    /// One request on one connection, so a redirect is only a status.
    pub async fn post(&self, mut request: Request<Vec<u8>>) -> io::Result<StatusCode> {
        let (scheme, authority) = self.origin.split_once("://").unwrap_or_default();
        let host = self.uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let port = self.uri.port_u16().unwrap_or(if scheme == "http" { 80 } else { 443 });
        let addresses = Vec::from_iter(lookup_host((host, port)).await?.filter(|address| self.may_be_at(address)));
        if addresses.is_empty() {
            return Err(io::Error::other("its name leads to no public address"));
        }
        *request.uri_mut() = self.uri.path_and_query().cloned().map(Uri::from).unwrap_or_default();
        request.headers_mut().insert(HOST, authority.try_into().map_err(io::Error::other)?);
        let stream = TcpStream::connect(&addresses[..]).await?;
        if scheme == "http" {
            return exchange(stream, request).await;
        }
        static TLS: LazyLock<Arc<ClientConfig>> = LazyLock::new(crate::tls::trusting_the_system);
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        exchange(TlsConnector::from(TLS.clone()).connect(name, stream).await?, request).await
    }
}

async fn exchange(stream: impl AsyncRead + AsyncWrite + Unpin, request: Request<Vec<u8>>) -> io::Result<StatusCode> {
    let (mut sender, connection) = http1::handshake(TokioIo::new(stream)).await.map_err(io::Error::other)?;
    let answer = async move { sender.send_request(request.map(Body::from)).await.map(|answer| answer.status()) };
    // The connection ends with its sender and the unread body.
    tokio::join!(answer, connection).0.map_err(io::Error::other)
}

fn is_public(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => {
            let is_special =
                matches!(ip.octets(), [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18..=19, ..]);
            !(is_special || ip.is_private() || ip.is_loopback() || ip.is_link_local() || ip.is_documentation())
        }
        IpAddr::V6(ip) => match ip.segments() {
            // NAT64, by which a network without IPv4 reaches it.
            [0x64, 0xff9b, 0, 0, 0, 0, ..] => is_public(Ipv4Addr::from_bits(ip.to_bits() as u32).into()),
            // Tunnels to IPv4, and examples.
            [0x2001, ..0x200 | 0xdb8, ..] | [0x2002, ..] => false,
            [first, ..] => (0x2000..0x4000).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_browsers_services_and_the_named_ones_are_allowed() {
        let named = ["http://push.test:8080".parse().unwrap()];
        for text in [
            "https://fcm.googleapis.com/fcm/send/a:b",
            "https://updates.push.services.mozilla.com/wpush/v2/a",
            "https://WEB.push.apple.com/a",
            "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
            "http://push.test:8080/a",
        ] {
            assert!(Endpoint::allowed(text, &named).is_some(), "{text}");
        }
        for text in [
            "",
            "/a",
            "fcm.googleapis.com",
            "http://fcm.googleapis.com/a",
            "https://fcm.googleapis.com:8443/a",
            "https://fcm.googleapis.com.example.org/a",
            "https://fcm.googleapis.com@example.org/a",
            "https://example.org@web.push.apple.com/a",
            "https://example.org/.push.apple.com",
            "https://example.org#.push.apple.com",
            "https://notpush.apple.com/a",
            "https://localhost/a",
            "https://10.0.0.1/a",
            "http://push.test/a",
            "http://push.test:8080@example.org/a",
            &format!("https://fcm.googleapis.com/{}", "a".repeat(LONGEST_ENDPOINT)),
        ] {
            assert!(Endpoint::allowed(text, &named).is_none(), "{text}");
        }
    }

    #[test]
    fn a_browsers_service_is_never_at_an_inside_address() {
        let endpoint = Endpoint::allowed("https://web.push.apple.com/a", &[]).unwrap();
        let may_be_at = |ip: &str| endpoint.may_be_at(&SocketAddr::new(ip.parse().unwrap(), 443));
        let inside = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.31.0.1 192.0.0.8 192.168.1.1 198.19.0.1 \
            224.0.0.1 255.255.255.255 :: ::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2001::1 2002:a00:1:: fd00::1 fe80::1 ff02::1";
        inside.split(' ').for_each(|ip| assert!(!may_be_at(ip), "{ip}"));
        let public = "17.0.0.1 100.128.0.1 172.217.0.1 ::ffff:17.0.0.1 64:ff9b::1100:1 2001:4860::1 2a00::1";
        public.split(' ').for_each(|ip| assert!(may_be_at(ip), "{ip}"));
    }
}
