//! Moved to the game's own folder.
