//! The files of Quadrille's web app: inside the binary, or read from this folder each time in a debug build.

/// The app's files, by their paths.
#[derive(rust_embed::Embed)]
#[folder = "."]
#[include = "*.css"]
#[include = "*.html"]
#[include = "*.js"]
#[include = "*.svg"]
#[exclude = "tests/*"]
#[exclude = "target/*"]
pub struct Web;
