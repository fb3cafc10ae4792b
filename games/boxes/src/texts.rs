pub static TEXTS: quadrille_text::Texts = quadrille_text::texts!("text/", ".json");
