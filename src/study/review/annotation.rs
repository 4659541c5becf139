//! A review as a record's marks, comments and variations.

use super::{Label, Review};
use crate::rules::record::{Line, Mark, Note};
use crate::rules::{Names, Referee};

impl Label {
    pub fn names(self) -> Names {
        let (en, zh) = match self {
            Self::Inaccuracy => ("Inaccuracy", "软着"),
            Self::Mistake => ("Mistake", "错着"),
            Self::Blunder => ("Blunder", "败着"),
            Self::MissedWin => ("Missed win", "错失胜机"),
        };
        Names { en, zh }
    }

    fn mark(self) -> Mark {
        Mark(match self {
            Self::Inaccuracy => 6,
            Self::Mistake | Self::MissedWin => 2,
            Self::Blunder => 4,
        })
    }
}

impl Review {
    /// `pick` chooses the language of the comments, which give the mover's expected score before and after.
    pub fn tree(&self, game: &Referee, pick: impl Fn(Names) -> &'static str) -> Vec<Line> {
        let percent = |value: f64| format!("{:.0}%", 50.0 + 50.0 * value);
        let accuracy = self.accuracy.iter().map(|(seat, accuracy)| format!("{seat} {accuracy:.0}%"));
        let comment = format!("{}: {}", pick(Names { en: "Accuracy", zh: "准确率" }), itertools::join(accuracy, ", "));
        let mut tree = vec![Line { comment, moves: game.moves().to_vec(), ..Line::default() }];
        for (entry, label) in self.moves.iter().filter_map(|entry| Some((entry, entry.label?))) {
            let comment = format!("{}: {} → {}", pick(label.names()), percent(entry.best_value), percent(entry.value));
            tree[0].notes.push(Note { ply: entry.ply, comment, marks: vec![label.mark()] });
            let start = (0..entry.ply).rev().find(|ply| !game.rewound(*ply).is_mid_turn()).unwrap_or(0);
            let moves = entry.line.iter().map(Into::into).collect();
            tree.push(Line { parent: Some(0), ply: start, moves, ..Line::default() });
        }
        tree
    }
}
