//! Why the rules refused something, in a player's words.

/// No message may depend on what its reader is not allowed to see.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("{0}")]
    UnreadableMove(String),
    #[error("{detail}")]
    AmbiguousMove { detail: String, candidates: Vec<String> },
    #[error("{0}")]
    IllegalMove(String),
    #[error("{0}")]
    InvalidPosition(String),
    #[error("{0}")]
    InvalidLayout(String),
    #[error("{0}")]
    InvalidRecord(String),
    #[error("{0}")]
    InvalidOption(String),
}

impl RuleError {
    pub fn illegal(mv: impl std::fmt::Display, why: impl std::fmt::Display) -> Self {
        Self::IllegalMove(format!("{mv}: {why}"))
    }

    pub fn unreadable(text: &str, expected: &str) -> Self {
        Self::UnreadableMove(format!("{} is not a move: expected {expected}", super::excerpt(text)))
    }

    /// Says where in a longer input the fault lies.
    pub fn at(mut self, place: impl std::fmt::Display) -> Self {
        let (Self::UnreadableMove(detail)
        | Self::AmbiguousMove { detail, .. }
        | Self::IllegalMove(detail)
        | Self::InvalidPosition(detail)
        | Self::InvalidLayout(detail)
        | Self::InvalidRecord(detail)
        | Self::InvalidOption(detail)) = &mut self;
        *detail = format!("{place}: {detail}");
        self
    }
}
