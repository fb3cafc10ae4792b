use std::collections::BTreeMap;
use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::language::{Language, UnknownLanguage};
use crate::texts::{KEYS_ONLY, Text, Texts, find};

/// Something to say, not yet in any language. It displays in English, and its JSON also carries the English `text`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Message {
    /// Which message.
    pub key: String,
    /// What fills each placeholder.
    #[serde(default)]
    pub args: BTreeMap<String, Argument>,
    #[serde(skip)]
    texts: Option<&'static Texts>,
}

/// What fills a placeholder.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(no_recursion))]
#[serde(untagged)]
pub enum Argument {
    /// A whole number.
    Number(i64),
    /// The same in every language.
    Text(String),
    /// Worded in the language of the message around it.
    #[serde(serialize_with = "without_text")]
    Message(Message),
}

impl Texts {
    /// A message from these texts.
    pub fn say(&'static self, key: &str) -> Message {
        Message::new(key).within(self)
    }
}

impl Message {
    /// A message from the shared texts.
    pub fn new(key: &str) -> Message {
        Message { key: key.to_owned(), args: BTreeMap::new(), texts: None }
    }

    /// Fills a placeholder.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Argument>) -> Message {
        self.args.insert(name.to_owned(), value.into());
        self
    }

    /// Looks among a game's texts first, which a message read from JSON does not know to do.
    #[must_use]
    pub fn within(self, texts: &'static Texts) -> Message {
        Message { texts: Some(texts), ..self }
    }

    /// The argument that chooses the plural form.
    pub fn count(&self) -> Option<u64> {
        match self.args.get("count")? {
            Argument::Number(count) => Some(count.unsigned_abs()),
            _ => None,
        }
    }

    /// The message in the language with this tag, or in English if there is none.
    pub fn text(&self, language: &str) -> String {
        self.text_in(language.parse().unwrap_or_default())
    }

    /// The message in a language, or in English where it is not translated. An unknown key stands for itself.
    pub fn text_in(&self, language: Language) -> String {
        if KEYS_ONLY { self.key.clone() } else { self.worded(language, None) }
    }

    fn worded(&self, language: Language, outer: Option<&'static Texts>) -> String {
        let texts = self.texts.or(outer);
        let template =
            [language, Language::default()].into_iter().find_map(|language| match find(texts, language, &self.key)? {
                Text::Plain(text) => Some(text),
                Text::Plural(forms) => forms.get(language.plural_category(self.count()?)).or(forms.get("other")),
            });
        let Some(template) = template else { return self.key.clone() };
        // In one pass, so that braces in a user's text stay as they are.
        let pieces = template.split(['{', '}']).enumerate().map(|(at, piece)| match self.args.get(piece) {
            _ if at % 2 == 0 => piece.to_owned(),
            Some(Argument::Number(number)) => number.to_string(),
            Some(Argument::Text(text)) => text.clone(),
            Some(Argument::Message(inner)) => inner.worded(language, texts),
            None => "…".to_owned(),
        });
        pieces.collect()
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Message) -> bool {
        (&self.key, &self.args) == (&other.key, &other.args)
    }
}

impl Eq for Message {}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text_in(Language::default()))
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(self, Some(self.to_string()), serializer)
    }
}

fn without_text<S: Serializer>(message: &Message, serializer: S) -> Result<S::Ok, S::Error> {
    write(message, None, serializer)
}

fn write<S: Serializer>(message: &Message, text: Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_struct("Message", 2 + usize::from(text.is_some()))?;
    fields.serialize_field("key", &message.key)?;
    fields.serialize_field("args", &message.args)?;
    text.map_or(Ok(()), |text| fields.serialize_field("text", &text))?;
    fields.end()
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for Argument {
            fn from(number: $number) -> Argument {
                i64::try_from(number).map_or_else(|_| Argument::Text(number.to_string()), Argument::Number)
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 usize i32 i64);

impl From<String> for Argument {
    fn from(text: String) -> Argument {
        Argument::Text(text)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Argument {
        Argument::Text(text.to_owned())
    }
}

impl From<char> for Argument {
    fn from(character: char) -> Argument {
        Argument::Text(character.into())
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Argument {
        Argument::Message(message)
    }
}

impl From<UnknownLanguage> for Message {
    fn from(UnknownLanguage(tag): UnknownLanguage) -> Message {
        let codes: Vec<_> = Language::all().map(Language::code).collect();
        Message::new("unknown-language").with("tag", quote(&tag)).with("languages", codes.join(", "))
    }
}
crate::worded!(UnknownLanguage);

/// Quotes a user's text for a message: escaped, and cut short if it is long.
pub fn quote(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 120;
    let mut shown = String::from('"');
    for character in text.chars().take(SHOWN_CHARACTERS) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(SHOWN_CHARACTERS).is_some() {
        shown.push('…');
    }
    shown.push('"');
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_inside_another_takes_its_language_and_survives_json() {
        let message = Message::new("turn-illegal").with("turn", "\"{why}\"").with("why", Message::new("turn-late"));
        assert_eq!(message.text("pl-PL"), "niedozwolony ruch \"{why}\": partia jest skończona");
        assert_eq!(message.text("tlh"), "illegal turn \"{why}\": the game is over");
        let json = serde_json::to_value(&message).unwrap();
        assert_eq!(json["args"]["why"], serde_json::json!({"key": "turn-late", "args": {}}));
        assert_eq!(json["text"], message.to_string());
        assert_eq!(serde_json::from_value::<Message>(json).unwrap(), message);
    }

    #[test]
    fn an_unknown_language_is_named() {
        let error = "de".parse::<Language>().unwrap_err();
        assert!(error.to_string().starts_with("unknown language \"de\": the languages are en, "), "{error}");
    }
}
