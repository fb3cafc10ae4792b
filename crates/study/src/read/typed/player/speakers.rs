//! Who wrote each turn of a chat.

use quadrille_games::{Message, Seat, quote};

#[derive(Default)]
pub(super) struct Speakers<'text> {
    /// Each name with the seat of its first turn. It stops growing once there are too many to be the players.
    known: Vec<(&'text str, Seat)>,
    /// Who first wrote a turn that was not theirs, and on which line.
    out_of_turn: Option<(&'text str, usize)>,
}

impl<'text> Speakers<'text> {
    pub(super) fn hear(&mut self, speaker: Option<&'text str>, mover: Seat, line: usize) {
        let Some(name) = speaker else { return };
        match self.known.iter().find(|(known, _)| *known == name) {
            Some(&(_, seat)) if seat != mover => _ = self.out_of_turn.get_or_insert((name, line)),
            None if self.known.len() <= Seat::MAX => self.known.push((name, mover)),
            _ => {}
        }
    }

    /// The players' names if as many people wrote turns as there are seats, or the note that one wrote out of turn.
    pub(super) fn names(&self, seats: usize) -> Result<Vec<String>, Message> {
        let name =
            |seat| self.known.iter().find(|known| known.1 == Seat::from_index(seat)).map(|known| known.0.to_owned());
        match self.out_of_turn {
            _ if self.known.len() != seats => Ok(Vec::new()),
            Some((name, line)) => Err(Message::new("record-out-of-turn").with("name", quote(name)).with("line", line)),
            None => Ok((0..seats).map(name).collect::<Option<_>>().unwrap_or_default()),
        }
    }
}
