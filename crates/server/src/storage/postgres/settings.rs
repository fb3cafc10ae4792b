//! Takes the settings for TLS out of a URL or a list of `key=value`, both as in libpq.

/// The settings that the driver does not know, or not with every value.
#[derive(Debug, Default, PartialEq)]
pub struct Tls {
    pub mode: Option<String>,
    pub roots: Option<String>,
    pub certificate: Option<String>,
    pub key: Option<String>,
}

impl Tls {
    /// Whether the setting was one of these.
    fn take(&mut self, key: &str, value: String) -> bool {
        *match key {
            "sslmode" => &mut self.mode,
            "sslrootcert" => &mut self.roots,
            "sslcert" => &mut self.certificate,
            "sslkey" => &mut self.key,
            _ => return false,
        } = Some(value);
        true
    }
}

/// What is left for the driver, and what was taken. `None` if the text is ill-formed.
pub fn split(text: &str) -> Option<(String, Tls)> {
    let mut tls = Tls::default();
    let is_url = text.starts_with("postgres://") || text.starts_with("postgresql://");
    let rest = if is_url { take_from_url(text, &mut tls) } else { take_from_settings(text, &mut tls)? };
    Some((rest, tls))
}

fn take_from_url(url: &str, tls: &mut Tls) -> String {
    // The driver lets a password hold a question mark.
    let host_at = url.find('@').unwrap_or(0);
    let Some(query_at) = url[host_at..].find('?').map(|at| host_at + at + 1) else { return url.to_owned() };
    let others = url[query_at..].split('&').filter(|setting| {
        let (key, value) = setting.split_once('=').unwrap_or_default();
        !tls.take(key, percent_encoding::percent_decode_str(value).decode_utf8_lossy().into_owned())
    });
    url[..query_at].to_owned() + &others.collect::<Vec<_>>().join("&")
}

fn take_from_settings(mut text: &str, tls: &mut Tls) -> Option<String> {
    let mut others = String::new();
    while !text.trim().is_empty() {
        let (key, rest) = text.split_once('=').filter(|(key, _)| key.split_whitespace().count() == 1)?;
        let (mut rest, mut value) = (rest.trim_start().chars(), String::new());
        let quoted = rest.as_str().starts_with('\'') && rest.next().is_some();
        loop {
            match rest.next() {
                Some('\\') => value.extend(rest.next()),
                Some('\'') if quoted => break,
                Some(c) if quoted || !c.is_whitespace() => value.push(c),
                None if quoted => return None,
                _ => break,
            }
        }
        if !tls.take(key.trim(), value) {
            others += &text[..text.len() - rest.as_str().len()];
        }
        text = rest.as_str();
    }
    Some(others)
}
