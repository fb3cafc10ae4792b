/// How the bots of one two-player protocol spell a game. The protocol's own lines are the arena's business.
pub trait Dialect: Sync {
    /// `uci`, `codingame` or `botzone`.
    fn protocol(&self) -> &'static str;

    /// The spec that such bots play.
    fn usual_spec(&self) -> &'static str;

    /// A legal turn in this dialect.
    fn write_turn(&self, turn: &str) -> String;

    /// The turn that a text spells, legal or not, in the game's notation.
    fn read_turn(&self, text: &str) -> Option<String>;

    /// For Botzone, where a turn is whole numbers between spaces: their names in the JSON form.
    fn turn_fields(&self) -> &'static [&'static str] {
        &[]
    }

    /// For UCI: the spec of a FEN, given as its fields, or what is wrong with it.
    fn read_position(&self, _fields: &[&str]) -> Result<String, String> {
        Err(format!("{} has no FEN", self.usual_spec()))
    }

    /// For UCI: what to do about an engine that lacks this variant.
    fn advice(&self) -> &'static str {
        "it may need another build"
    }
}
