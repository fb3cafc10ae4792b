/// The other ways in which a game is written down.
pub trait Notation: Sync {}
