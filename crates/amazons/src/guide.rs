use quadrille_core::Guide;

pub(crate) const GUIDE: Guide = Guide {
    about: include_str!("../guide/about.json"),
    messages: &[
        ("en", include_str!("../guide/en.json")),
        ("hu", include_str!("../guide/hu.json")),
        ("pl", include_str!("../guide/pl.json")),
        ("uk", include_str!("../guide/uk.json")),
    ],
};
