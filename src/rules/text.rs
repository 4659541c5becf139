//! Reading what people type, and quoting it back.

use std::fmt;

use serde::Serialize;

use super::{InvalidOption, RuleError};

/// Input for an error message to quote, cut short so that a huge request gets a small reply.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Excerpt(String);

impl Excerpt {
    pub fn of(text: &str) -> Self {
        const LONGEST: usize = 40;
        let mut start: String = text.chars().take(LONGEST).collect();
        if start.len() < text.len() {
            start.push('…');
        }
        Self(start)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

pub fn excerpt(text: &str) -> String {
    Excerpt::of(text).to_string()
}

/// Finds the choice that `text` names. `what` is a word of the glossary, for the refusal.
pub fn find_named<T>(
    what: &'static str,
    text: &str,
    choices: impl IntoIterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Result<T, RuleError> {
    choose(text, choices, name_of)
        .map_err(|choices| RuleError::option(InvalidOption::UnknownName { what, text: Excerpt::of(text), choices }))
}

/// The choice that `text` names, whatever its case or surrounding space, or else the names of them all.
pub(super) fn choose<T>(
    text: &str,
    choices: impl IntoIterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Result<T, Vec<String>> {
    let mut passed = Vec::new();
    for choice in choices {
        if name_of(&choice).eq_ignore_ascii_case(text.trim()) {
            return Ok(choice);
        }
        passed.push(choice);
    }
    Err(passed.iter().map(|choice| name_of(choice).into()).collect())
}

/// Splits a list at spaces and commas.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '，')).filter(|word| !word.is_empty())
}

/// Turns full-width letters, digits, signs and spaces into their ASCII twins.
pub fn narrow(c: char) -> char {
    match c {
        '\u{3000}' | '\u{a0}' => ' ',
        '−' | '–' | '—' => '-',
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    }
}

pub fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}
