//! Why a body or a query does not fit its type. Serde says so in a sentence, which is read back into a reason and parts.

use std::fmt::Display;

use serde::Serialize;

use crate::rules::{Excerpt, Why};

/// English keeps serde's own sentence.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[error("{sentence}")]
pub struct Mismatch {
    #[serde(skip)]
    sentence: String,
    #[serde(flatten)]
    fault: Fault,
}

/// A `field` is a path, such as `seats.red.level`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Fault {
    UnknownField { field: Excerpt, choices: Vec<String> },
    MissingField { field: Excerpt },
    DuplicateField { field: Excerpt },
    UnknownValue { field: Excerpt, choices: Vec<String> },
    WrongType { field: Excerpt, expected: &'static str },
    BadValue { field: Excerpt },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Source {
    #[error("in the query: {cause}")]
    InQuery { cause: Why },
}

/// How serde and the standard parsers end a complaint about each type.
const TYPES: [(&str, &[&str]); 6] = [
    ("string", &["a string"]),
    ("boolean", &["a boolean", "true or false"]),
    ("integer", &["i64", "u32", "u64", "invalid digit", "number too"]),
    ("number", &["f64", "a JSON number"]),
    ("list", &["a sequence", "a list"]),
    ("object", &["a map", "struct "]),
];

impl Mismatch {
    pub fn of<E: Display>(error: &serde_path_to_error::Error<E>) -> Self {
        let (path, complaint) = (error.path().to_string(), error.inner().to_string());
        let field = Excerpt::of(&path);
        // What the client sent is quoted before this, so it cannot pass for what was expected.
        let expected = complaint.rsplit_once("expected ").map_or(&*complaint, |(_, expected)| expected);
        let quoted = |text: &str| text.split('`').skip(1).step_by(2).map(String::from).collect::<Vec<_>>();
        let member = || {
            let name = quoted(&complaint).concat();
            Excerpt::of(&if path == "." { name } else { format!("{path}.{name}") })
        };
        let choices = || if complaint.contains("`, there are no ") { Vec::new() } else { quoted(expected) };
        let fault = match complaint.split_once(" `").map(|(kind, _)| kind) {
            Some("unknown field") => Fault::UnknownField { field, choices: choices() },
            Some("unknown variant") => Fault::UnknownValue { field, choices: choices() },
            Some("missing field") => Fault::MissingField { field: member() },
            Some("duplicate field") => Fault::DuplicateField { field: member() },
            _ => match TYPES.iter().find(|(_, starts)| starts.iter().any(|start| expected.starts_with(start))) {
                Some((expected, _)) => Fault::WrongType { field, expected },
                None => Fault::BadValue { field },
            },
        };
        Self { sentence: error.to_string(), fault }
    }

    pub fn in_query<E: Display>(error: &serde_path_to_error::Error<E>) -> Why {
        Why::new(Source::InQuery { cause: Why::new(Self::of(error)) })
    }
}
