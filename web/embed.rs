//! The files of Quadrille's web app: inside the binary, or read from this folder each time in a debug build.

use std::borrow::Cow;

use quadrille_text::Language;
use sha2::{Digest, Sha256};

/// The app's sources, by their paths.
#[derive(rust_embed::Embed)]
#[folder = "."]
#[include = "*.css"]
#[include = "*.html"]
#[include = "*.js"]
#[include = "*.svg"]
#[exclude = "tests/*"]
#[exclude = "target/*"]
struct Web;

/// A file as a browser is to get it.
pub struct File {
    /// Its bytes.
    pub content: Cow<'static, [u8]>,
    /// Such as `text/css`.
    pub media_type: String,
    /// The SHA-256 of its content.
    pub hash: [u8; 32],
}

/// The path of every file.
pub fn paths() -> impl Iterator<Item = Cow<'static, str>> {
    Web::iter()
}

/// The file at a path. The page lists the languages, so that the app can choose one before its first request.
pub fn file(path: &str) -> Option<File> {
    let source = Web::get(path)?;
    let media_type = source.metadata.mimetype().to_owned();
    if path != "index.html" {
        return Some(File { content: source.data, media_type, hash: source.metadata.sha256_hash() });
    }
    let languages = Vec::from_iter(Language::all().map(|it| format!("{}={}", it.code(), it.name())));
    let page = String::from_utf8_lossy(&source.data).replace("{languages}", &languages.join(","));
    Some(File { hash: Sha256::digest(&page).into(), content: page.into_bytes().into(), media_type })
}
