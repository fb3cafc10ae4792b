//! What readers, reviews and puzzles say, in a form that can be put into any language.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// For each language code, a JSON object from message keys to texts. A text has `{placeholders}`,
/// or is an object of such texts by the plural category of the argument `count`.
pub const MESSAGES: &[(&str, &str)] = &[
    ("en", include_str!("../messages/en.json")),
    ("hu", include_str!("../messages/hu.json")),
    ("pl", include_str!("../messages/pl.json")),
    ("uk", include_str!("../messages/uk.json")),
];

static CATALOGUES: LazyLock<BTreeMap<&str, Value>> = LazyLock::new(|| {
    let parse = |text| serde_json::from_str(text).expect("a built-in catalogue is JSON");
    MESSAGES.iter().map(|&(language, text)| (language, parse(text))).collect()
});

/// A key of [`MESSAGES`] with its arguments. In JSON it also carries its English `text`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// Which message.
    pub key: String,
    /// Numbers, texts and other messages, by placeholder.
    #[serde(default)]
    pub args: BTreeMap<String, Value>,
}

impl Message {
    pub(crate) fn new(key: &str) -> Message {
        Message { key: key.to_owned(), args: BTreeMap::new() }
    }

    pub(crate) fn with(mut self, name: &str, value: impl Into<Value>) -> Message {
        self.args.insert(name.to_owned(), value.into());
        self
    }

    /// The message in a language, or in English where it is not translated. An unknown key stands for itself.
    pub fn text(&self, language: &str) -> String {
        let count = self.args.get("count").and_then(Value::as_u64).unwrap_or_default();
        let template = [language, "en"].into_iter().find_map(|language| {
            let entry = CATALOGUES.get(language)?.get(&self.key)?;
            entry.get(plural_category(language, count)).or(entry.get("other")).unwrap_or(entry).as_str()
        });
        let mut pieces = template.unwrap_or(&self.key).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (name, rest) in pieces.map(|piece| piece.split_once('}').unwrap_or(("", piece))) {
            match self.args.get(name) {
                Some(Value::String(argument)) => text += argument,
                Some(argument) => {
                    text += &Message::deserialize(argument)
                        .map_or_else(|_| argument.to_string(), |inner| inner.text(language));
                }
                None => text.push('…'),
            }
            text += rest;
        }
        text
    }
}

/// The English text.
impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text("en"))
    }
}

impl From<Message> for Value {
    fn from(message: Message) -> Value {
        serde_json::json!({ "key": message.key, "args": message.args })
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Message", 3)?;
        fields.serialize_field("key", &self.key)?;
        fields.serialize_field("args", &self.args)?;
        fields.serialize_field("text", &self.text("en"))?;
        fields.end()
    }
}

/// The CLDR plural category of a whole number in a language: `one`, `few`, `many` or `other`.
pub fn plural_category(language: &str, count: u64) -> &'static str {
    let teen = (11..=14).contains(&(count % 100));
    match (language, count % 10) {
        _ if count == 1 => "one",
        ("uk", 1) if !teen => "one",
        ("uk" | "pl", 2..=4) if !teen => "few",
        ("uk" | "pl", _) => "many",
        _ => "other",
    }
}

#[cfg(test)]
mod tests {
    use super::plural_category;

    #[test]
    fn plurals_follow_each_language() {
        let categories =
            |language| [0, 1, 2, 5, 11, 12, 21, 22].map(|count| plural_category(language, count)).join(" ");
        assert_eq!(categories("hu"), "other one other other other other other other");
        assert_eq!(categories("pl"), "many one few many many many many few");
        assert_eq!(categories("uk"), "many one few many many many one few");
    }
}
