//! A game's entry in the catalogue, and the choices made from it.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::geometry::{Geometry, Symmetry};
use super::record::text::Dialect;
use super::record::{ReadFormat, WriteFormat};
use super::table::Table;
use super::text::choose;
use super::{Excerpt, InvalidOption, Notation, RuleError, Seat};

pub struct Spec {
    pub id: &'static str,
    pub names: Names,
    /// The first is the default.
    pub variants: &'static [Variant],
    pub options: &'static [OptionSpec],
    pub seats: &'static [Seat],
    pub pieces: &'static [PieceSpec],
    pub notations: &'static [Notation],
    /// Whether a list of legal moves would tell others what the mover's pieces are.
    pub private_moves: bool,
    /// How its moves look in a record or a pasted list.
    pub dialect: &'static Dialect,
    /// Tried in order; the last should accept any text.
    pub reads: &'static [ReadFormat],
    /// The first is the default.
    pub writes: &'static [WriteFormat],
    pub geometry: fn(&Config) -> Geometry,
    /// The identity first. None for a game with secrets, which has no explorer.
    pub symmetries: fn(&Config) -> Vec<Symmetry>,
    pub(super) start: Start,
}

type Start = fn(&Config, Option<&str>) -> Result<Box<dyn Table>, RuleError>;

/// A name in English and in Chinese.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Names {
    pub en: &'static str,
    pub zh: &'static str,
}

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Variant {
    pub id: &'static str,
    pub names: Names,
}

impl Variant {
    pub const fn new(id: &'static str, en: &'static str, zh: &'static str) -> Self {
        Self { id, names: Names { en, zh } }
    }
}

/// A kind of piece, and how to label it.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct PieceSpec {
    pub id: &'static str,
    /// Its character in positions and layouts; empty for plain stones.
    pub symbol: &'static str,
    /// What is written on it: one text for all seats, one for each seat in turn order, or none.
    #[schema(value_type = Vec<String>)]
    pub faces: &'static [&'static str],
}

pub struct OptionSpec {
    pub id: &'static str,
    pub names: Names,
    pub kind: OptionKind,
}

pub enum OptionKind {
    Flag {
        default: bool,
    },
    Range {
        default: u16,
        min: u16,
        max: u16,
    },
    /// The first is the default, as in `Word`.
    Number(&'static [u16]),
    Word(&'static [&'static str]),
    /// An extra rule of these variants, off by default.
    Switch(&'static [&'static str]),
    /// Extra rules, of which the first is the game without any.
    Extra(&'static [Extra]),
}

/// One choice of an option that adds to the rules.
#[derive(Debug, Clone, Copy)]
pub struct Extra {
    pub id: &'static str,
    pub names: Names,
    /// Those that it goes with; empty for all.
    pub variants: &'static [&'static str],
    /// Whether it is meant to favour one seat.
    pub is_handicap: bool,
}

impl Extra {
    pub const NONE: Self = Self::new("none", "None", "无");

    pub const fn new(id: &'static str, en: &'static str, zh: &'static str) -> Self {
        Self { id, names: Names { en, zh }, variants: &[], is_handicap: false }
    }

    pub const fn only_in(self, variants: &'static [&'static str]) -> Self {
        Self { variants, ..self }
    }

    pub const fn handicap(self) -> Self {
        Self { is_handicap: true, ..self }
    }
}

impl OptionSpec {
    pub fn default(&self) -> Value {
        match self.kind {
            OptionKind::Flag { default } => default.into(),
            OptionKind::Range { default, .. } => default.into(),
            OptionKind::Number(choices) => choices[0].into(),
            OptionKind::Word(choices) => choices[0].into(),
            OptionKind::Switch(_) => false.into(),
            OptionKind::Extra(extras) => extras[0].id.into(),
        }
    }

    /// An extra rule that is off is not shown, so a game without it looks as it did before the rule was added.
    fn is_shown(&self, value: &Value) -> bool {
        !matches!(self.kind, OptionKind::Switch(_) | OptionKind::Extra(_)) || *value != self.default()
    }

    pub fn extra(&self, value: &Value) -> Option<&'static Extra> {
        let OptionKind::Extra(extras) = self.kind else { return None };
        extras.iter().find(|extra| value == extra.id)
    }

    /// The variants that `value` goes with; empty for all.
    pub fn variants_for(&self, value: &Value) -> &'static [&'static str] {
        match self.kind {
            OptionKind::Switch(variants) if value == true => variants,
            _ => self.extra(value).map_or(&[], |extra| extra.variants),
        }
    }

    fn accept(&self, value: &Value, variant: &'static str) -> Result<Value, RuleError> {
        let number = value.as_u64().and_then(|number| u16::try_from(number).ok());
        let (option, text) = (self.id, excerpt_of(value));
        let accepted = match self.kind {
            OptionKind::Flag { .. } | OptionKind::Switch(_) => {
                value.as_bool().map(Value::from).ok_or(InvalidOption::OptionNotAFlag { option, text })
            }
            OptionKind::Range { min, max, .. } => {
                let number = number.filter(|number| (min..=max).contains(number));
                number.map(Value::from).ok_or(InvalidOption::OptionOutOfRange { option, min, max, text })
            }
            OptionKind::Number(choices) => number
                .filter(|number| choices.contains(number))
                .map(Value::from)
                .ok_or_else(|| InvalidOption::OptionNotAChoice {
                    option,
                    choices: choices.iter().map(u16::to_string).collect(),
                    text,
                }),
            OptionKind::Word(choices) => choose(value.as_str().unwrap_or_default(), choices, |word| word)
                .map(|word| (*word).into())
                .map_err(|choices| InvalidOption::OptionNotAChoice { option, choices, text }),
            OptionKind::Extra(extras) => choose(value.as_str().unwrap_or_default(), extras, |extra| extra.id)
                .map(|extra| extra.id.into())
                .map_err(|choices| InvalidOption::OptionNotAChoice { option, choices, text }),
        };
        let value = accepted.map_err(RuleError::option)?;
        let variants = self.variants_for(&value);
        if variants.is_empty() || variants.contains(&variant) {
            return Ok(value);
        }
        let (text, choices) = (excerpt_of(&value), variants.iter().map(ToString::to_string).collect());
        Err(RuleError::option(InvalidOption::OptionOfOtherVariant { option, text, variant, choices }))
    }
}

fn excerpt_of(value: &Value) -> Excerpt {
    Excerpt::of(&value.as_str().map_or_else(|| value.to_string(), String::from))
}

pub type Options = serde_json::Map<String, Value>;

/// A game with its variant and every option settled.
#[derive(Clone)]
pub struct Config {
    pub spec: &'static Spec,
    pub variant: &'static str,
    /// In the order of `spec.options`.
    values: Vec<Value>,
}

impl Spec {
    /// [`find_named`](super::find_named), for choices that are this game's own.
    pub fn find<T>(
        &self,
        what: &'static str,
        text: &str,
        choices: impl IntoIterator<Item = T>,
        name_of: impl Fn(&T) -> &str,
    ) -> Result<T, RuleError> {
        choose(text, choices, name_of).map_err(|choices| {
            let (game, text) = (self.id, Excerpt::of(text));
            RuleError::option(if choices.is_empty() {
                InvalidOption::NoneInGame { game, what, text }
            } else {
                InvalidOption::UnknownInGame { game, what, text, choices }
            })
        })
    }

    pub fn variant(&self, text: &str) -> Result<&'static str, RuleError> {
        self.find("variant", text, self.variants, |variant| variant.id).map(|variant| variant.id)
    }

    pub fn configure(&'static self, variant: Option<&str>, options: &Options) -> Result<Config, RuleError> {
        let variant = variant.map_or(Ok(self.variants[0].id), |text| self.variant(text))?;
        let mut values: Vec<_> = self.options.iter().map(OptionSpec::default).collect();
        for (name, value) in options {
            let (index, option) =
                self.find("option", name, self.options.iter().enumerate(), |(_, option)| option.id)?;
            if !value.is_null() {
                values[index] = option.accept(value, variant)?;
            }
        }
        Ok(Config { spec: self, variant, values })
    }

    pub fn notation(&self, text: &str) -> Result<Notation, RuleError> {
        self.find("notation", text, self.notations.iter().copied(), |notation| notation.into())
    }
}

impl Config {
    pub fn options(&self) -> Options {
        let shown = self.settings().filter(|(option, value)| option.is_shown(value));
        shown.map(|(option, value)| (option.id.into(), value.clone())).collect()
    }

    fn settings(&self) -> impl Iterator<Item = (&'static OptionSpec, &Value)> {
        self.spec.options.iter().zip(&self.values)
    }

    pub fn has_handicap(&self) -> bool {
        self.settings().any(|(option, value)| option.extra(value).is_some_and(|extra| extra.is_handicap))
    }

    pub(super) fn without_handicap(&self) -> Self {
        let even = |(option, value): (&OptionSpec, &Value)| match option.extra(value) {
            Some(Extra { is_handicap: true, .. }) => option.default(),
            _ => value.clone(),
        };
        Self { values: self.settings().map(even).collect(), ..*self }
    }

    /// Whether each option has its default. With `allows_extras`, an extra rule that is no handicap passes too.
    pub fn is_usual(&self, allows_extras: bool) -> bool {
        self.settings().all(|(option, value)| match option.kind {
            OptionKind::Switch(_) | OptionKind::Extra(_) if allows_extras => !self.has_handicap(),
            _ => *value == option.default(),
        })
    }

    pub fn geometry(&self) -> Geometry {
        (self.spec.geometry)(self)
    }

    fn value(&self, option: &OptionSpec) -> &Value {
        let index = self.spec.options.iter().position(|known| known.id == option.id);
        &self.values[index.expect("a game asks only for its own options")]
    }

    pub(super) fn flag(&self, option: &OptionSpec) -> bool {
        self.value(option) == true
    }

    pub(super) fn number(&self, option: &OptionSpec) -> u16 {
        self.value(option).as_u64().unwrap_or_default() as u16
    }

    pub(super) fn word(&self, option: &OptionSpec) -> &str {
        self.value(option).as_str().unwrap_or_default()
    }
}
