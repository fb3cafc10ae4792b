/// How one site's bots speak of a game.
pub trait Dialect: Sync {}
