//! The inks of a board. The light and dark ones are those of the app's `style/paper.css`.

use quadrille_games::Seat;

use crate::canvas::Pen;
use crate::colour::Colour;

pub(crate) struct Look {
    /// For a printer: straight lines, no colours, and a grid on the board only.
    pub is_print: bool,
    pub paper: Colour,
    pub ink: Colour,
    pub pencil: Colour,
    pub amber: Colour,
    pub seats: [Colour; Seat::MAX],
    pub ruling: Colour,
    /// Drawn over the ruling, on the ground only.
    pub firm_ruling: Colour,
    pub ground: Colour,
    pub chequers: Colour,
    pub highlighter: Colour,
    pub ball: Colour,
    pub ball_ink: Colour,
}

impl Look {
    pub const LIGHT: Look = Look {
        is_print: false,
        paper: Colour::hex(0xfbf8ef),
        ink: Colour::hex(0x232a3b),
        pencil: Colour::hex(0x595f6e),
        amber: Colour::hex(0xc77800),
        seats: [Colour::hex(0x1f45a8), Colour::hex(0xbb2a26), Colour::hex(0x17703f), Colour::hex(0x7d35a6)],
        ruling: Colour::translucent(0x5b93c447),
        firm_ruling: Colour::translucent(0x5b93c466),
        ground: Colour::translucent(0xffffff73),
        chequers: Colour::translucent(0x5b93c417),
        highlighter: Colour::translucent(0xffdf3d80),
        ball: Colour::WHITE,
        ball_ink: Colour::hex(0x232a3b),
    };

    pub const DARK: Look = Look {
        paper: Colour::hex(0x1b2130),
        ink: Colour::hex(0xe9e6dc),
        pencil: Colour::hex(0xa9b1c4),
        amber: Colour::hex(0xf3c566),
        seats: [Colour::hex(0x8ab8ff), Colour::hex(0xff9484), Colour::hex(0x74d69c), Colour::hex(0xd6a5f7)],
        ruling: Colour::translucent(0x8fb0e824),
        firm_ruling: Colour::translucent(0x8fb0e82b),
        ground: Colour::translucent(0xffffff08),
        chequers: Colour::translucent(0x8fb0e80d),
        highlighter: Colour::translucent(0xffe27a47),
        ball: Colour::hex(0xf4f1e8),
        ..Look::LIGHT
    };

    pub const PRINT: Look = Look {
        is_print: true,
        paper: Colour::WHITE,
        ink: Colour::BLACK,
        pencil: Colour::hex(0x333333),
        amber: Colour::BLACK,
        seats: [Colour::BLACK; Seat::MAX],
        ruling: Colour::NONE,
        // Dark enough to survive a photocopier, light enough to draw on.
        firm_ruling: Colour::hex(0x999999),
        ground: Colour::NONE,
        chequers: Colour::NONE,
        highlighter: Colour::hex(0xd0d0d0),
        ball: Colour::WHITE,
        ball_ink: Colour::BLACK,
    };

    pub fn seat(&self, seat: Seat) -> Colour {
        self.seats[seat.index()]
    }

    /// The second pen skips, so that the players differ without colour too.
    pub fn pen(&self, seat: Seat) -> Pen {
        let pen = Pen::new(self.seat(seat), 0.08);
        let dash = if self.is_print { [0.06, 0.16] } else { [0.2, 0.115] };
        Pen { dash: (seat == Seat::SECOND).then_some(dash), ..pen }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inks_are_the_apps() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/style");
        let css = ["paper.css", "board.css"].map(|name| std::fs::read_to_string(format!("{folder}/{name}")).unwrap());
        let inks = |look: &Look| {
            let Look { paper, ink, pencil, amber, ruling, firm_ruling, ground, chequers, highlighter, .. } = *look;
            [paper, ink, pencil, amber, ruling, firm_ruling, ground, chequers, highlighter]
                .into_iter()
                .chain(look.seats)
                .map(|colour| {
                    let hex = format!("#{:08x}", u32::from_be_bytes(colour.0));
                    hex.strip_suffix("ff").unwrap_or(&hex).to_owned()
                })
        };
        for (light, dark) in inks(&Look::LIGHT).zip(inks(&Look::DARK)) {
            let pair = format!("var(--light, {light}) var(--dark, {dark})");
            assert!(css.iter().any(|css| css.contains(&pair)), "the app has no {pair}");
        }
    }
}
