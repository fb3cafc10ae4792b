//! Moved to the game's own folder.

pub(crate) struct AmazonsCoach;
