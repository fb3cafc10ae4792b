/// A game's own reasons in reviews, and its puzzles.
pub trait Teacher: Sync {}
