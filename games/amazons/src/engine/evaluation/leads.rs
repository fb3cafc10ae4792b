use quadrille_core::Seat;

/// By how much each seat is expected to outlast the average of its rivals, in 64ths of a turn.
///
/// Moving earlier is worth a fraction of a turn less, so leads stay the same under perfect play, and of
/// two players the one with a positive lead wins. Seats that are out are behind all others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Leads(pub(crate) [i16; Seat::MAX]);

impl Leads {
    pub(crate) const TURN: i16 = 64;
    pub(crate) const MOST: i16 = 450 * Leads::TURN;

    pub(crate) fn duel(seat: usize, rival: usize, lead: i16) -> Leads {
        let mut leads = [-lead.abs() - Leads::TURN; Seat::MAX];
        (leads[seat], leads[rival]) = (lead, -lead);
        Leads(leads)
    }

    /// Fills in the seats whose bit in `playing` is clear.
    pub(crate) fn with_the_out_last(mut self, playing: u8) -> Leads {
        let is_in = |seat: &usize| playing >> seat & 1 != 0;
        let furthest = (0..Seat::MAX).filter(is_in).map(|seat| self.0[seat].abs()).max().unwrap_or(0);
        (0..Seat::MAX).filter(|seat| !is_in(seat)).for_each(|seat| self.0[seat] = -furthest - Leads::TURN);
        self
    }

    /// What a seat plays for: to be ahead of its best rival, and of their average.
    /// Between two players that is just its lead.
    pub(crate) fn worth(self, seat: usize) -> i16 {
        let mut rivals = self.0;
        let own = i32::from(std::mem::replace(&mut rivals[seat], i16::MIN));
        let best = i32::from(rivals.into_iter().fold(i16::MIN, i16::max));
        ((3 * (own - best) + 4 * own) / 10) as i16
    }
}
