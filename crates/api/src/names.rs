//! Names and titles as people type them.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::UnicodeEmoji;

const LONGEST: usize = 40;
const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';

crate::refusals! {
    pub enum NameRefusal {
        Empty = "name-empty" as BadValue,
        TooLong { most: usize } = "name-too-long" as BadValue,
        TitleTooLong { most: usize } = "title-too-long" as BadValue,
        Listed { number: usize, why: quadrille_text::Message } = "name-numbered" as BadValue,
    }
}

/// A tidy name, or `None` if nothing is left of it.
pub fn name(text: Option<&str>) -> Result<Option<String>, NameRefusal> {
    tidied(text, NameRefusal::TooLong { most: LONGEST })
}

pub fn required_name(text: &str) -> Result<String, NameRefusal> {
    name(Some(text))?.ok_or(NameRefusal::Empty)
}

pub fn title(text: Option<&str>) -> Result<Option<String>, NameRefusal> {
    tidied(text, NameRefusal::TitleTooLong { most: LONGEST })
}

/// The text on one line, composed, with single spaces and nothing hidden.
fn tidied(text: Option<&str>, too_long: NameRefusal) -> Result<Option<String>, NameRefusal> {
    let (mut shown, mut rest) = (String::new(), text.unwrap_or_default().chars().peekable());
    while let Some(c) = rest.next() {
        if !is_invisible(c) || shapes(shown.chars().next_back(), c, rest.peek().copied()) {
            shown.push(c);
        }
    }
    // The offline app's page composes names itself: Unicode's tables would be a fifth of its first download.
    let text = if cfg!(target_family = "wasm") { single_spaced(shown.chars()) } else { single_spaced(shown.nfc()) };
    if text.chars().count() > LONGEST {
        return Err(too_long);
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// Whether two names read alike. They need not be tidy.
pub fn same(one: &str, other: &str) -> bool {
    let bare = |name: &str| single_spaced(name.chars().filter(|&c| !is_invisible(c)).nfkc()).to_lowercase();
    bare(one) == bare(other)
}

fn single_spaced(text: impl Iterator<Item = char>) -> String {
    // Braille's empty cell is no space to Unicode, but looks like one.
    let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{2800}';
    String::from_iter(text).split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Unicode's `Default_Ignorable_Code_Point`, and the annotation marks that follow U+FFF8.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// Whether an invisible character changes how its neighbours are drawn.
fn shapes(before: Option<char>, c: char, after: Option<char>) -> bool {
    let Some(before) = before else { return false };
    let is_picture = |c: char| !c.is_ascii() && c.is_emoji_char();
    let is_tag = |c: char| matches!(c, '\u{e0020}'..='\u{e007e}');
    // Arabic to Sinhala, and Mongolian.
    let joins = matches!(before, '\u{620}'..='\u{dff}' | '\u{1820}'..='\u{18aa}');
    match c {
        NON_JOINER | JOINER | '\u{180b}'..='\u{180f}' if joins => true,
        JOINER => (is_picture(before) || before == '\u{fe0f}') && after.is_some_and(is_picture),
        '\u{fe0e}' | '\u{fe0f}' => is_picture(before) || after == Some('\u{20e3}'),
        // The flags of England, Scotland and Wales.
        '\u{e0020}'..='\u{e007f}' => before == '\u{1f3f4}' || is_tag(before),
        // The forms of a kanji that Japanese family names tell apart.
        '\u{e0100}'..='\u{e01ef}' => matches!(before, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}'),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(text: &str) -> String {
        name(Some(text)).unwrap().unwrap_or_default()
    }

    #[test]
    fn nothing_invisible_makes_another_name() {
        let invisible = Vec::from_iter((char::MIN..=char::MAX).filter(|&c| is_invisible(c)));
        assert!(invisible.len() > 4_000);
        for c in invisible {
            let disguised = format!("{c}Z{c}{c}\u{307}a{c}neta{c}");
            assert_eq!(
                (tidied(&disguised), tidied(&format!("{c} {c}"))),
                ("Żaneta".to_owned(), String::new()),
                "{c:?}"
            );
            assert!(same(&disguised, "żaneta"), "{c:?}");
        }
        assert_eq!(tidied(" Ala\u{a0}\u{2800}\tK.\u{0}"), "Ala K.");
    }

    #[test]
    fn joiners_stay_where_they_shape_the_name() {
        let names = [
            "👩\u{1f3fd}\u{200d}🚀 Ola",
            "🏳\u{fe0f}\u{200d}🌈❤\u{fe0f}",
            "1\u{fe0f}\u{20e3}",
            "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
            "علی\u{200c}رضا",
            "ශ්\u{200d}රී",
            "葛\u{e0100}城",
        ];
        for name in names {
            assert_eq!(tidied(name), name);
            assert!(same(name, &name.replace(is_invisible, "")), "{name}");
        }
    }

    #[test]
    fn accents_count_once_and_tell_names_apart() {
        assert_eq!(tidied(&"e\u{301}".repeat(LONGEST)), "é".repeat(LONGEST));
        assert!(name(Some(&"é".repeat(LONGEST + 1))).is_err());
        assert!(same("Ａｌａ", "ALA") && same("Андріи\u{306}", "АНДРІЙ"));
        assert!(!same("Zoë", "Zoe") && !same("Łucja", "Lucja"));
    }
}
