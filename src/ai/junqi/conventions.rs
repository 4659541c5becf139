//! Conventions: how partners who cannot see each other's ranks say what they have lost, by their choice among quiet moves.
//!
//! Each quiet move reports on its seat's latest loss not yet told. It ends on a marked station if that was a great loss,
//! and elsewhere if not. Both seats work out what is being said from the public history alone.

use super::belief::odds::Odds;
use crate::rules::junqi::{Action, Fight, Kind, Observation, PieceId, Side, Station};

/// The logit that a seat gives up, at most, to say that a loss was small, and that it was great.
const PRICES: [f32; 2] = [2.0, 3.0];
/// How often a report on each is marked. A better move comes first, so a report may be wrong.
const MARKED_SHARES: [f32; 2] = [0.13, 0.73];

/// What the observer's team has to say.
#[derive(Default)]
pub struct Talk {
    /// The seat that it speaks to, whose habits are its own.
    pub partner: Option<Side>,
    /// Whether the observer's next quiet move should be marked, if it has a loss to report.
    mark: Option<bool>,
    /// The partner's lost pieces, each with whether its report was marked.
    reports: Vec<(PieceId, bool)>,
}

impl Talk {
    pub fn of(observation: &Observation) -> Self {
        let (own, partner) = (observation.side, observation.side.opposite());
        let is_blind = PieceId::army(partner).any(|piece| observation.known[piece.index()].is_none());
        if !observation.field.has_teams || !is_blind {
            return Self::default();
        }
        let (mut untold, mut reports) = (<[Vec<PieceId>; 4]>::default(), Vec::new());
        for step in &observation.history {
            if let Some(fight) = step.fight {
                secret_losses(fight).for_each(|lost| untold[lost.side().index()].push(lost));
            } else if let Some((_, to)) = step.action.stations() {
                let subject = untold[step.side.index()].pop().filter(|_| step.side == partner);
                reports.extend(subject.map(|lost| (lost, is_marked(to))));
            }
        }
        let subject = untold[own.index()].last().filter(|_| observation.field.is_in[partner.index()]);
        let mark = subject.and_then(|lost| observation.known[lost.index()]).map(is_great);
        Self { partner: Some(partner), mark, reports }
    }

    /// What a quiet move's logit loses for saying the wrong thing.
    pub fn cost(&self, action: Action) -> f32 {
        let wanted = self.mark.filter(|mark| action.stations().is_some_and(|(_, to)| is_marked(to) != *mark));
        wanted.map_or(0.0, |mark| PRICES[usize::from(mark)])
    }

    /// How well each kind fits what was said of a piece.
    pub fn likelihood(&self, piece: PieceId) -> Odds {
        let Some(&(_, was_marked)) = self.reports.iter().find(|(lost, _)| *lost == piece) else { return [1.0; 12] };
        let shares = Kind::ALL.map(|kind| MARKED_SHARES[usize::from(is_great(kind))]);
        shares.map(|share| if was_marked { share } else { 1.0 - share })
    }
}

/// One station in three: its file, counting `a` as 1, and its rank add up to a multiple of three.
fn is_marked(station: Station) -> bool {
    (station.point().column + 1 + station.point().row).is_multiple_of(3)
}

/// Whatever beat such a piece is to be feared, and whatever died with it was a bomb or as great.
fn is_great(kind: Kind) -> bool {
    (Kind::Brigadier..=Kind::Marshal).contains(&kind)
}

/// The pieces that died, but for a marshal, whose death everyone sees.
fn secret_losses(Fight { attacker, defender, battle, revealed, .. }: Fight) -> impl Iterator<Item = PieceId> {
    let fates = [(attacker, battle.attacker_dies()), (defender, battle.defender_dies())];
    fates.into_iter().zip(revealed).filter(|((_, died), flag)| *died && flag.is_none()).map(|((piece, _), _)| piece)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ai::junqi::determinization::information_set::InformationSet;
    use crate::ai::junqi::tests::observe;
    use crate::ai::tests::play;
    use crate::rules::Referee;
    use crate::rules::testing::game;

    /// South loses a piece of this rank to east's marshal, and is to move again.
    fn after_a_loss(variant: &str, rank: char, moves: &str) -> Referee {
        let start = format!("Fh1,{rank}g6,4i4 Fq8,9g7,2o9 Fj17,2i15 Fa8,2c9 south 0 0,0,0,0 -");
        game(&format!("junqi/{variant}"), &start, &format!("g6-g7 pass pass pass {moves}"))
    }

    #[test]
    fn a_seat_marks_a_great_loss_and_no_other() {
        let costs = |variant, rank, moves| {
            let talk = Talk::of(&observe(&after_a_loss(variant, rank, moves)));
            ["i4-i3", "i4-i5"].map(|text| talk.cost(Action::parse(text).unwrap()) > 0.0)
        };
        assert_eq!([costs("hidden", '8', ""), costs("hidden", '3', "")], [[false, true], [true, false]]);
        assert_eq!(costs("partner", '8', ""), [false; 2], "its partner has seen");
        assert_eq!(costs("hidden", '8', "i4-i3 pass pass pass"), [false; 2], "it has been told");
    }

    #[test]
    fn its_partner_fears_the_killer_more_after_a_mark() {
        let fear = |report: &str| {
            let observation = observe(&after_a_loss("hidden", '8', &format!("{report} pass")));
            let information = InformationSet::new(&observation, &Talk::of(&observation));
            let beliefs = information.beliefs(&mut information.sampler(), &mut rand::SeedableRng::seed_from_u64(1));
            beliefs["g7"]["marshal"] + beliefs["g7"]["general"]
        };
        assert!(fear("i4-i3") > 1.3 * fear("i4-i5"));
    }

    #[test]
    fn with_conventions_off_its_move_says_nothing() {
        let marks = |conventions: bool, rank| {
            let referee = after_a_loss("hidden", rank, "");
            let ai = |seed| json!({ "budget": { "iterations": 8 }, "conventions": conventions, "seed": seed });
            let moves = (0..20).filter_map(|seed| Action::parse(&play(&referee, ai(seed))).unwrap().stations());
            moves.filter(|(_, to)| is_marked(*to)).count()
        };
        assert!(marks(true, '8') + marks(false, '3') > marks(false, '8') + marks(true, '3'));
    }
}
