//! The engine protocols, and how each writes a point. `engine` answers in them and `arena` asks in them.

use crate::rules::{Point, Spec};

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, strum::Display, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Protocol {
    Uci,
    Ucci,
    Gomocup,
    Cloudict,
}

impl Protocol {
    /// The usual one first.
    pub fn all_for(spec: &Spec) -> anyhow::Result<&'static [Self]> {
        Ok(match spec.id {
            "xiangqi" => &[Self::Uci, Self::Ucci],
            "morris" => &[Self::Uci],
            "gomoku" => &[Self::Gomocup],
            "connect6" => &[Self::Cloudict],
            game => anyhow::bail!("{game} has no engine protocol"),
        })
    }
}

/// `x,y` from the top left corner.
pub mod gomocup {
    use super::Point;

    /// The value of `INFO rule` for each variant.
    pub const RULES: [(&str, u32); 5] =
        [("freestyle", 0), ("standard", 1), ("renju", 4), ("caro", 8), ("caro_exact", 9)];

    pub fn rule(variant: &str) -> u32 {
        RULES.iter().find(|(known, _)| *known == variant).map_or(0, |(_, rule)| *rule)
    }

    pub fn write(point: Point, size: u8) -> String {
        format!("{},{}", point.column, size - point.row)
    }

    pub fn read(text: &str, size: u8) -> Option<Point> {
        let coordinate = |text: &str| text.trim().parse().ok().filter(|number| *number < size);
        let (x, y) = text.split_once(',')?;
        Some(Point::new(coordinate(x)?, size - coordinate(y)?))
    }
}

/// Two capital letters for each stone, from `AA` at the bottom left.
pub mod cloudict {
    use itertools::Itertools;

    use super::Point;

    pub fn write(stones: impl IntoIterator<Item = Point>) -> String {
        stones
            .into_iter()
            .flat_map(|point| [point.column, point.row - 1])
            .map(|index| char::from(b'A' + index))
            .collect()
    }

    /// A lone stone may be written twice.
    pub fn read(text: &str) -> Option<Vec<Point>> {
        let is_turn = matches!(text.len(), 2 | 4) && text.bytes().all(|byte| byte.is_ascii_alphabetic());
        let indices = text.bytes().map(|letter| letter.to_ascii_uppercase() - b'A');
        is_turn.then(|| indices.tuples().map(|(column, row)| Point::new(column, row + 1)).dedup().collect())
    }
}

/// Morris engines write a removal as a word of its own: `g1 xd2`.
pub fn join_removals<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut moves: Vec<String> = Vec::new();
    for word in words {
        match moves.last_mut().filter(|_| word.starts_with('x')) {
            Some(last) => last.push_str(word),
            None => moves.push(word.into()),
        }
    }
    moves
}

/// Adds `by` to each rank of Xiangqi moves: in UCI, Fairy-Stockfish counts ranks from 1 where others count from 0.
pub fn renumber_ranks(text: &str, by: i8) -> String {
    let runs = text.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    runs.map(String::from_utf8_lossy)
        .map(|run| run.parse::<u8>().map_or(run.to_string(), |rank| (i16::from(rank) + i16::from(by)).to_string()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_written_as_each_protocol_counts_them() {
        let point = |name| Point::parse(name).unwrap();
        assert_eq!(["h8", "a1", "j10"].map(|name| gomocup::write(point(name), 15)), ["7,7", "0,14", "9,5"]);
        assert_eq!(
            ["9, 5", "15,0", "7", "-1,0"].map(|text| gomocup::read(text, 15)),
            [Some(point("j10")), None, None, None]
        );
        assert_eq!(cloudict::write([point("i11"), point("k9")]), "IKKI");
        assert_eq!(
            ["JJJJ", "JJ", "JJJ", "J1"].map(cloudict::read),
            [Some(vec![point("j10")]), Some(vec![point("j10")]), None, None]
        );
    }
}
