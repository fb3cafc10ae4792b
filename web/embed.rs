//! The files of Quadrille's web app: inside the binary, or read from this folder each time in a debug build.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use quadrille_text::{Language, Text};
use sha2::{Digest, Sha256};

/// The app's sources, by their paths.
#[derive(rust_embed::Embed)]
#[folder = "."]
#[include = "*.css"]
#[include = "*.html"]
#[include = "*.js"]
#[include = "*.svg"]
#[include = "*.webmanifest"]
#[exclude = "tests/*"]
#[exclude = "target/*"]
struct Web;

/// What only the app says, as `LANGUAGE/AREA.json`.
#[derive(rust_embed::Embed)]
#[folder = "text"]
struct AppTexts;

/// Empty unless the build was given one: see build.rs.
static ENGINE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/engine.wasm"));
static ENGINE_HASH: LazyLock<[u8; 32]> = LazyLock::new(|| Sha256::digest(ENGINE).into());

/// A file as a browser is to get it.
pub struct File {
    /// Its bytes.
    pub content: Cow<'static, [u8]>,
    /// Such as `text/css`.
    pub media_type: String,
    /// The SHA-256 of its content.
    pub hash: [u8; 32],
}

/// Whether there is an `engine.wasm`, with which a served app thinks in the visitor's browser.
pub fn has_engine() -> bool {
    !ENGINE.is_empty()
}

/// The path of every source file.
pub fn paths() -> impl Iterator<Item = Cow<'static, str>> {
    Web::iter()
}

/// The file at a path. The page lists the languages, so that the app can choose one before its first request.
pub fn file(path: &str) -> Option<File> {
    if path == "engine.wasm" && has_engine() {
        return Some(File { content: ENGINE.into(), media_type: "application/wasm".into(), hash: *ENGINE_HASH });
    }
    let source = Web::get(path)?;
    let media_type = source.metadata.mimetype().to_owned();
    if path != "index.html" {
        return Some(File { content: source.data, media_type, hash: source.metadata.sha256_hash() });
    }
    let languages = Vec::from_iter(Language::all().map(|it| format!("{}={}", it.code(), it.name())));
    let page = String::from_utf8_lossy(&source.data).replace("{languages}", &languages.join(","));
    Some(File { hash: Sha256::digest(&page).into(), content: page.into_bytes().into(), media_type })
}

/// The libraries' messages together with the app's own, which are in English where a translation is missing.
pub fn messages(language: Language, of_libraries: BTreeMap<&str, &Text>) -> BTreeMap<String, Text> {
    let areas =
        |language: Language| AppTexts::iter().filter(move |path| path.split('/').next() == Some(language.code()));
    let files = areas(Language::default()).chain(areas(language)).filter_map(|path| AppTexts::get(&path));
    let own = files.flat_map(|file| {
        serde_json::from_slice::<BTreeMap<String, Text>>(&file.data)
            .expect("a built-in file of messages is well formed")
    });
    of_libraries.into_iter().map(|(key, text)| (key.to_owned(), text.clone())).chain(own).collect()
}
