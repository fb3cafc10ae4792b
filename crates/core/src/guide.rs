/// What the app and printed sheets show about a game, as JSON texts that live in the game's crate.
#[derive(Clone, Copy, Debug)]
pub struct Guide {
    /// Presets, set-up options and illustrated rules. Its words are message keys.
    pub about: &'static str,
    /// For each language code, an object from message keys to texts.
    pub messages: &'static [(&'static str, &'static str)],
    /// What printed sheets need: the spec option for play with a pen, and the figures of the rules box.
    pub sheet: &'static str,
    /// The words of printed sheets, like `messages`.
    pub sheet_messages: &'static [(&'static str, &'static str)],
}
