/// What the app shows about a game, as JSON texts that live in the game's crate.
#[derive(Clone, Copy, Debug)]
pub struct Guide {
    /// Presets, set-up options and illustrated rules. Its words are message keys.
    pub about: &'static str,
    /// For each language code, an object from message keys to texts.
    pub messages: &'static [(&'static str, &'static str)],
}
