//! The usual handicaps. Whoever gives one takes Red, and moves first.

use crate::rules::{Config, Extra, Names, OptionKind, OptionSpec};

pub const OPTION: OptionSpec = OptionSpec {
    id: "handicap",
    names: Names { en: "Red gives", zh: "红方让子" },
    kind: OptionKind::Extra(&[
        Extra::NONE,
        Extra::new("left_horse", "The left horse", "让左马").handicap(),
        Extra::new("right_horse", "The right horse", "让右马").handicap(),
        Extra::new("two_horses", "Two horses", "让双马").handicap(),
        Extra::new("advisors_and_elephants", "Advisors and elephants", "让仕相").handicap(),
        Extra::new("five_pawns", "Five pawns", "让五兵").handicap(),
        Extra::new("nine_pieces", "Nine pieces", "让九子").handicap(),
    ]),
};

/// The FEN of the start, if there is a handicap.
pub fn start(config: &Config) -> Option<String> {
    const PAWNS: &str = "P1P1P1P1P";
    let (pawns, back_rank) = match config.word(&OPTION) {
        "left_horse" => (PAWNS, "R1BAKABNR"),
        "right_horse" => (PAWNS, "RNBAKAB1R"),
        "two_horses" => (PAWNS, "R1BAKAB1R"),
        "advisors_and_elephants" => (PAWNS, "RN2K2NR"),
        "five_pawns" => ("9", "RNBAKABNR"),
        "nine_pieces" => ("9", "RN2K2NR"),
        _ => return None,
    };
    Some(format!("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/{pawns}/1C5C1/9/{back_rank} w - - 0 1"))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{position, rows, text};
    use crate::rules::xiangqi::SPEC;
    use crate::rules::{Options, Referee, Viewer};

    fn giving(handicap: &str) -> Referee {
        let options = Options::from_iter([("handicap".into(), handicap.into())]);
        Referee::at_start(SPEC.configure(None, &options).unwrap(), None).unwrap()
    }

    #[test]
    fn a_record_of_a_handicap_game_has_its_position_and_an_even_game_shows_no_option() {
        let (given, even) = (giving("two_horses").setup(Viewer::Spectator), giving("none").setup(Viewer::Spectator));
        assert!(given.position.unwrap().contains("/R1BAKAB1R w"));
        assert_eq!((given.options.len(), even.options.len(), even.position), (1, 0, None));
    }

    #[test]
    #[ignore = "needs QIYUAN_VECTORS"]
    fn vectors_handicaps() {
        for row in rows("variants/xiangqi_handicaps.jsonl") {
            let game = giving(&text(&row["name"]).replace(' ', "_"));
            assert_eq!(position(&game), row["fen"]);
            assert_eq!(game.legal_moves().len(), row["perft"][0]);
        }
    }
}
