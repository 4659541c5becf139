//! A game's entry in the catalogue, and the choices made from it.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::geometry::Geometry;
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
}

impl OptionSpec {
    pub fn default(&self) -> Value {
        match self.kind {
            OptionKind::Flag { default } => default.into(),
            OptionKind::Range { default, .. } => default.into(),
            OptionKind::Number(choices) => choices[0].into(),
            OptionKind::Word(choices) => choices[0].into(),
        }
    }

    fn accept(&self, value: &Value) -> Result<Value, RuleError> {
        let number = value.as_u64().and_then(|number| u16::try_from(number).ok());
        let (option, text) = (self.id, Excerpt::of(&value.as_str().map_or_else(|| value.to_string(), String::from)));
        let accepted = match self.kind {
            OptionKind::Flag { .. } => {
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
        };
        accepted.map_err(RuleError::option)
    }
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
                values[index] = option.accept(value)?;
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
        self.spec.options.iter().zip(&self.values).map(|(option, value)| (option.id.into(), value.clone())).collect()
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
