use std::ops::RangeInclusive;

use quadrille_text::{Message, faults, quote};

faults! {
    /// A game spec that cannot be played.
    #[non_exhaustive]
    pub enum SpecError {
        TooLong { most: usize } = "spec-too-long",
        EmptyOption { spec: String } = "spec-empty-option",
        UnknownGame { name: String, games: String } = "spec-unknown-game",
        BadOption { option: String, why: Message } = "spec-bad-option",
    }
}

faults! {
    /// What can be wrong with an option of any game.
    enum OptionFault {
        Unknown { game: String, keys: String } = "spec-unknown-option",
        Twice { key: String } = "spec-twice",
        TakesNoValue { key: String } = "spec-takes-no-value",
        NeedsValue = "spec-needs-value",
        Number { least: usize, most: usize } = "spec-number",
        Size { least: String, most: String } = "spec-size",
    }
}

/// A game spec, `GAME[:key[=value],…]`, split up but not yet understood.
#[derive(Clone, Debug)]
pub struct Spec<'text> {
    name: &'text str,
    options: Vec<SpecOption<'text>>,
}

impl<'text> Spec<'text> {
    /// The longest spec that is read, in bytes.
    pub const MAX_LENGTH: usize = 16 * 1024;

    /// Splits a spec. Spaces around its parts are ignored.
    pub fn parse(text: &'text str) -> Result<Spec<'text>, SpecError> {
        if text.len() > Spec::MAX_LENGTH {
            return Err(SpecError::TooLong { most: Spec::MAX_LENGTH });
        }
        let Some((name, options)) = text.split_once(':') else {
            return Ok(Spec { name: text.trim(), options: Vec::new() });
        };
        let options = options.split(',').map(|option| match option.trim() {
            "" => Err(SpecError::EmptyOption { spec: quote(text) }),
            text => Ok(SpecOption { text }),
        });
        Ok(Spec { name: name.trim(), options: options.collect::<Result<_, _>>()? })
    }

    /// Writes a spec from a game's name and its options.
    pub fn write(name: &str, options: &[String]) -> String {
        match options {
            [] => name.to_owned(),
            _ => format!("{name}:{}", options.join(",")),
        }
    }

    /// The game's name.
    pub fn name(&self) -> &'text str {
        self.name
    }

    /// Refuses any option whose key is not listed.
    pub fn allow_only(&self, keys: &[&str]) -> Result<(), SpecError> {
        let known = |option: &&SpecOption| keys.iter().any(|key| option.is(key));
        match self.options.iter().find(|option| !known(option)) {
            Some(option) => {
                Err(option.refuse(OptionFault::Unknown { game: self.name.to_owned(), keys: keys.join(", ") }))
            }
            None => Ok(()),
        }
    }

    /// Every use of a repeatable option.
    pub fn all(&self, key: &str) -> impl Iterator<Item = SpecOption<'text>> {
        self.options.iter().copied().filter(move |option| option.is(key))
    }

    /// An option that may be given once.
    pub fn get(&self, key: &str) -> Result<Option<SpecOption<'text>>, SpecError> {
        let mut uses = self.all(key);
        match (uses.next(), uses.next()) {
            (_, Some(again)) => Err(again.refuse(OptionFault::Twice { key: key.to_owned() })),
            (first, None) => Ok(first),
        }
    }

    /// Whether an option that takes no value is given.
    pub fn flag(&self, key: &str) -> Result<bool, SpecError> {
        match self.get(key)? {
            Some(option) if option.text.contains('=') => {
                Err(option.refuse(OptionFault::TakesNoValue { key: key.to_owned() }))
            }
            option => Ok(option.is_some()),
        }
    }
}

/// One `key[=value]` of a [`Spec`].
#[derive(Clone, Copy, Debug)]
pub struct SpecOption<'text> {
    text: &'text str,
}

impl<'text> SpecOption<'text> {
    fn is(&self, key: &str) -> bool {
        let given = self.text.split_once('=').map_or(self.text, |(key, _)| key);
        given.trim().eq_ignore_ascii_case(key)
    }

    /// An error that names this option.
    pub fn refuse(&self, why: impl Into<Message>) -> SpecError {
        SpecError::BadOption { option: quote(self.text), why: why.into() }
    }

    /// The text after `=`.
    pub fn value(&self) -> Result<&'text str, SpecError> {
        let value = self.text.split_once('=').map(|(_, value)| value.trim());
        value.filter(|value| !value.is_empty()).ok_or_else(|| self.refuse(OptionFault::NeedsValue))
    }

    /// The value as a whole number within a range.
    pub fn number(&self, range: RangeInclusive<usize>) -> Result<usize, SpecError> {
        let number = self.value()?.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.refuse(OptionFault::Number { least: *range.start(), most: *range.end() }))
    }

    /// The value as `WxH`, from the smallest to the largest size.
    pub fn size(&self, smallest: (usize, usize), largest: (usize, usize)) -> Result<(usize, usize), SpecError> {
        let size = self.value()?.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Some((width.trim().parse::<usize>().ok()?, height.trim().parse::<usize>().ok()?))
        });
        let fits = |(width, height): &(usize, usize)| {
            (smallest.0..=largest.0).contains(width) && (smallest.1..=largest.1).contains(height)
        };
        size.filter(fits).ok_or_else(|| {
            let [least, most] = [smallest, largest].map(|(width, height)| format!("{width}x{height}"));
            self.refuse(OptionFault::Size { least, most })
        })
    }
}
