use quadrille_core::Guide;

pub(crate) const GUIDE: Guide = Guide {
    about: include_str!("../guide/about.json"),
    messages: &[
        ("en", include_str!("../guide/en.json")),
        ("hu", include_str!("../guide/hu.json")),
        ("pl", include_str!("../guide/pl.json")),
        ("uk", include_str!("../guide/uk.json")),
    ],
    sheet: include_str!("../sheet/about.json"),
    sheet_messages: &[
        ("en", include_str!("../sheet/en.json")),
        ("hu", include_str!("../sheet/hu.json")),
        ("pl", include_str!("../sheet/pl.json")),
        ("uk", include_str!("../sheet/uk.json")),
    ],
};
