use quadrille_core::Guide;

pub(crate) const GUIDE: Guide =
    Guide { about: include_str!("../guide/about.json"), messages: &[("en", include_str!("../guide/en.json"))] };
