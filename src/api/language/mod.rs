//! The language that a client asks for, and reasons put into it.

mod chinese;
#[cfg(test)]
mod tests;

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri, header};
use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::Code;
use crate::rules::{Names, Objection};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

/// A cause, for a person and for a program.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Explanation {
    /// The cause, in a player's words, and in Chinese if `Accept-Language` asks for that.
    pub(super) detail: String,
    /// The cause for a program, such as `horse_blocked`. Its parts, such as `point`, are further fields.
    reason: String,
    #[serde(flatten)]
    #[schema(ignore)]
    pub(super) parts: Map<String, Value>,
}

impl Language {
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// By `Accept-Language`. A browser cannot set that on a socket, so there `?lang=` comes first.
    pub fn asked_for(uri: &Uri, headers: &HeaderMap) -> Self {
        let query = uri.query().filter(|_| headers.contains_key(header::UPGRADE)).unwrap_or_default();
        let lang = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "lang");
        let lists = headers.get_all(header::ACCEPT_LANGUAGE).iter().filter_map(|list| list.to_str().ok());
        lang.and_then(|(_, tag)| Self::of_tag(&tag))
            .unwrap_or_else(|| Self::negotiate(lists.flat_map(|list| list.split(','))))
    }

    /// Regions and scripts are not told apart.
    fn of_tag(tag: &str) -> Option<Self> {
        let primary = tag.trim().split(['-', '_']).next()?;
        [Self::English, Self::Chinese].into_iter().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }

    /// RFC 9110, section 12.5.4: the heaviest range wins, and of equals the first. `*` is any language not named.
    fn negotiate<'a>(ranges: impl Iterator<Item = &'a str>) -> Self {
        let weighed = ranges.filter_map(|range| {
            let (tag, weight) = range.split_once(';').unwrap_or((range, "q=1"));
            let weight = weight.trim().strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse::<f32>().ok()?;
            (0.0..=1.0).contains(&weight).then_some((tag.trim(), weight))
        });
        let ranges: Vec<_> = weighed.collect();
        let is_named = |language: &Self| ranges.iter().any(|(tag, _)| Self::of_tag(tag) == Some(*language));
        let unnamed = [Self::English, Self::Chinese].into_iter().find(|language| !is_named(language));
        let spoken = ranges
            .iter()
            .filter(|(_, weight)| *weight > 0.0)
            .filter_map(|(tag, weight)| Some((if *tag == "*" { unnamed } else { Self::of_tag(tag) }?, weight)));
        spoken.min_by(|one, other| other.1.total_cmp(one.1)).map_or(Self::English, |(language, _)| language)
    }

    pub fn pick(self, names: Names) -> &'static str {
        if self == Self::Chinese { names.zh } else { names.en }
    }

    pub fn title(self, code: Code) -> String {
        let code: &str = code.into();
        let translated = (self == Self::Chinese).then(|| chinese::title(code)).flatten();
        translated.unwrap_or_else(|| code[..1].to_uppercase() + &code[1..].replace('_', " "))
    }

    pub fn word(self, why: &impl Objection) -> String {
        let translated = (self == Self::Chinese).then(|| chinese::word(&why.to_json())).flatten();
        let mut words = translated.unwrap_or_else(|| why.to_string());
        shorten(&mut words);
        words
    }

    /// The reason is that of the innermost cause, and the parts are those of every cause.
    pub fn explain(self, why: &impl Objection) -> Explanation {
        let (mut parts, mut next) = (Map::new(), Some(why.to_json()));
        while let Some(Value::Object(mut cause)) = next {
            next = cause.shift_remove("cause");
            parts.extend(cause);
        }
        for part in parts.values_mut() {
            if let Value::String(text) = part {
                shorten(text);
            }
        }
        let reason = parts.shift_remove("reason").as_ref().and_then(Value::as_str).unwrap_or_default().into();
        Explanation { detail: self.word(why), reason, parts }
    }
}

/// A library's complaint may quote any amount of a request.
fn shorten(text: &mut String) {
    const LONGEST: usize = 1_000;
    text.truncate(text.floor_char_boundary(LONGEST));
}

impl<S: Sync> FromRequestParts<S> for Language {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::asked_for(&parts.uri, &parts.headers))
    }
}
