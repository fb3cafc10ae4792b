use std::str::FromStr;

use icu_plurals::{PluralCategory, PluralRules};
use serde::Deserialize;

/// Hands another macro the list of languages: each code with the language's own name. English is first.
#[doc(hidden)]
#[macro_export]
macro_rules! with_languages {
    ($then:ident $($rest:tt)*) => {
        $crate::$then!(["en" "English", "hu" "Magyar", "pl" "Polski", "uk" "Українська"] $($rest)*)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! codes_and_names {
    ([$($code:literal $name:literal),*]) => { &[$(($code, $name)),*] };
}

const LANGUAGES: &[(&str, &str)] = with_languages!(codes_and_names);

/// A language that Quadrille speaks, read from a tag such as `pl` or `pl-PL`. English by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Language(pub(crate) usize);

/// A tag that names none of the languages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLanguage(pub(crate) String);

impl Language {
    pub(crate) const COUNT: usize = LANGUAGES.len();

    /// English, then the others.
    pub fn all() -> impl Iterator<Item = Language> {
        (0..Language::COUNT).map(Language)
    }

    /// Such as `pl`.
    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].0
    }

    /// What its speakers call it.
    pub fn name(self) -> &'static str {
        LANGUAGES[self.0].1
    }

    /// The CLDR plural category of a whole number, such as `one` or `few`.
    pub fn plural_category(self, count: u64) -> &'static str {
        let locale = icu_locale_core::Locale::try_from_str(self.code()).expect("a listed code is well formed");
        match PluralRules::try_new_cardinal(locale.into()).expect("the rules are built in").category_for(count) {
            PluralCategory::Zero => "zero",
            PluralCategory::One => "one",
            PluralCategory::Two => "two",
            PluralCategory::Few => "few",
            PluralCategory::Many => "many",
            PluralCategory::Other => "other",
        }
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(tag: &str) -> Result<Language, UnknownLanguage> {
        let code = tag.trim().split(['-', '_']).next().unwrap_or_default();
        Language::all().find(|known| known.code().eq_ignore_ascii_case(code)).ok_or(UnknownLanguage(tag.to_owned()))
    }
}

impl TryFrom<String> for Language {
    type Error = UnknownLanguage;

    fn try_from(tag: String) -> Result<Language, UnknownLanguage> {
        tag.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::Language;

    #[test]
    fn plurals_follow_each_language() {
        let categories = |tag: &str| {
            let language: Language = tag.parse().unwrap();
            [0, 1, 2, 5, 11, 12, 21, 22].map(|count| language.plural_category(count)).join(" ")
        };
        assert_eq!(categories("HU"), "other one other other other other other other");
        assert_eq!(categories("pl-PL"), "many one few many many many many few");
        assert_eq!(categories("uk"), "many one few many many many one few");
    }
}
