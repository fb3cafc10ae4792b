//! Errors are types. Each turns into a message, which is worded where it is shown.

use std::collections::BTreeSet;

use crate::language::Language;
use crate::texts::{Texts, find};

/// Declares an error whose variants are messages, with a field for each placeholder. `in TEXTS` names a game's texts.
///
/// It also declares a test, named like the error, which fails if a variant lacks a language or a placeholder.
///
/// ```
/// quadrille_text::faults! {
///     /// Why a turn is refused.
///     pub enum Refusal {
///         Late = "turn-late",
///         Overlong { whole: String } = "turn-overlong",
///     }
/// }
/// assert_eq!(Refusal::Late.to_string(), "the game is over");
/// ```
#[macro_export]
macro_rules! faults {
    (
        $(#[$about:meta])* $visibility:vis enum $name:ident $(in $texts:path)? {
            $($(#[$note:meta])* $variant:ident $({ $($field:ident: $kind:ty),* $(,)? })? = $key:literal,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "a variant's message says what it means")]
        $visibility enum $name {
            $($(#[$note])* $variant $({ $($field: $kind),* })?,)*
        }

        impl From<$name> for $crate::Message {
            fn from(fault: $name) -> $crate::Message {
                let message = match fault {
                    $($name::$variant $({ $($field),* })? => {
                        $crate::Message::new($key) $($(.with(stringify!($field), $field))*)?
                    })*
                };
                message $(.within(&$texts))?
            }
        }
        $crate::worded!($name);

        #[cfg(test)]
        #[test]
        #[allow(non_snake_case)]
        fn $name() {
            let texts = None $(.or(Some(&$texts)))?;
            $($crate::check_wording(texts, $key, &[$($(stringify!($field)),*)?]);)*
        }
    };
}

/// Makes a type that turns into a message an error: it displays in English, and can fill a placeholder.
#[macro_export]
macro_rules! worded {
    ($name:ty) => {
        impl ::std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&$crate::Message::from(self.clone()), formatter)
            }
        }

        impl ::std::error::Error for $name {}

        impl From<$name> for $crate::Argument {
            fn from(error: $name) -> $crate::Argument {
                $crate::Argument::Message(error.into())
            }
        }
    };
}

/// For tests.
///
/// # Panics
/// Unless every language has this message, with just these placeholders.
#[doc(hidden)]
pub fn check_wording(texts: Option<&'static Texts>, key: &str, placeholders: &[&str]) {
    for language in Language::all() {
        let text = find(texts, language, key).unwrap_or_else(|| panic!("{key} is missing in {}", language.code()));
        let used = text.forms().into_iter().flat_map(|form| form.split(['{', '}']).skip(1).step_by(2));
        let wanted = BTreeSet::from_iter(placeholders.iter().copied());
        assert_eq!(used.collect::<BTreeSet<_>>(), wanted, "the placeholders of {key} in {}", language.code());
    }
}
