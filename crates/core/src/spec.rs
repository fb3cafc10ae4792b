use std::ops::RangeInclusive;

use crate::quote;

/// A game spec that cannot be played, with the option at fault and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl SpecError {
    /// A fault of the spec as a whole.
    pub fn new(message: impl Into<String>) -> SpecError {
        SpecError(message.into())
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
            return Err(SpecError(format!("a game spec may be at most {} bytes long", Spec::MAX_LENGTH)));
        }
        let Some((name, options)) = text.split_once(':') else {
            return Ok(Spec { name: text.trim(), options: Vec::new() });
        };
        let options = options.split(',').map(|option| match option.trim() {
            "" => Err(SpecError(format!("the game spec {} has an empty option", quote(text)))),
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
            Some(option) => Err(option.refuse(format!("{} has only {}", self.name, keys.join(", ")))),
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
            (_, Some(again)) => Err(again.refuse(format!("{key} is given twice"))),
            (first, None) => Ok(first),
        }
    }

    /// Whether an option that takes no value is given.
    pub fn flag(&self, key: &str) -> Result<bool, SpecError> {
        match self.get(key)? {
            Some(option) if option.text.contains('=') => Err(option.refuse(format!("{key} takes no value"))),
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
    pub fn refuse(&self, reason: impl AsRef<str>) -> SpecError {
        SpecError(format!("bad option {}: {}", quote(self.text), reason.as_ref()))
    }

    /// The text after `=`.
    pub fn value(&self) -> Result<&'text str, SpecError> {
        let value = self.text.split_once('=').map(|(_, value)| value.trim());
        value.filter(|value| !value.is_empty()).ok_or_else(|| self.refuse("it needs a value"))
    }

    /// The value as a whole number within a range.
    pub fn number(&self, range: RangeInclusive<usize>) -> Result<usize, SpecError> {
        let number = self.value()?.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.refuse(format!("it must be a number from {} to {}", range.start(), range.end())))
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
            let (from, to) = (smallest, largest);
            self.refuse(format!("it must be WIDTHxHEIGHT, from {}x{} to {}x{}", from.0, from.1, to.0, to.1))
        })
    }
}
