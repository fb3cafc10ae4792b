//! Colours.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour(pub [u8; 4]);

impl Colour {
    pub const BLACK: Colour = Colour::hex(0x000000);
    pub const WHITE: Colour = Colour::hex(0xffffff);
    pub const NONE: Colour = Colour([0; 4]);

    pub const fn hex(rgb: u32) -> Colour {
        Colour::translucent(rgb << 8 | 0xff)
    }

    pub const fn translucent(rgba: u32) -> Colour {
        Colour(rgba.to_be_bytes())
    }

    pub const fn faded(self, opacity: f32) -> Colour {
        let [red, green, blue, alpha] = self.0;
        Colour([red, green, blue, (alpha as f32 * opacity) as u8])
    }
}
