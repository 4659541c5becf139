//! The pincer: a seat leans towards the enemy that its partner last went for. Self-play alone did not teach it this.

use crate::rules::junqi::{Action, Field, Observation, PieceId, Side, Station};

/// The logit that a thrust at that enemy gains, and one at the other enemy loses. Much more loses games.
const LEANING: f32 = 0.7;

pub struct Pincer<'a> {
    field: &'a Field,
    side: Side,
    /// The enemy that the partner last thrust at, while all four seats are in.
    quarry: Option<Side>,
}

impl<'a> Pincer<'a> {
    pub fn of(Observation { side, field, history, .. }: &'a Observation) -> Self {
        let pincer = Self { field, side: *side, quarry: None };
        let mut partners_steps = history.iter().rev().filter(|step| step.side == side.opposite());
        let quarry = partners_steps.find_map(|step| pincer.thrust(step.action, step.fight.map(|fight| fight.defender)));
        Self { quarry: quarry.filter(|_| field.is_in == [true; 4]), ..pincer }
    }

    /// What it adds to a move's logit.
    pub fn leaning(&self, action: Action) -> f32 {
        let enemies = self.quarry.zip(self.thrust(action, self.field.target(action)));
        enemies.map_or(0.0, |(quarry, enemy)| if enemy == quarry { LEANING } else { -LEANING })
    }

    /// The enemy whose home a move enters or fights in, or whose piece it attacks in the centre. Defence is no thrust.
    fn thrust(&self, action: Action, target: Option<PieceId>) -> Option<Side> {
        let home = |station: Station| station.slot().map(|(side, _)| side);
        let (_, to) = action.stations().filter(|(from, to)| target.is_some() || home(*from) != home(*to))?;
        home(to).or(target.map(PieceId::side)).filter(|side| !self.field.are_allies(*side, self.side))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ai::junqi::tests::observe;
    use crate::ai::tests::play;
    use crate::rules::Referee;
    use crate::rules::testing::game;

    /// South is to move after north, and faces the same on its left as on its right.
    fn after(norths_move: &str) -> Referee {
        let start = "Fh1,7i7 Fq8,3m7,3o9,4p8 Fj17,6i11,5j16 Fa8,3e7,3c9,4b8,2k16 north 0 0,0,0,0 -";
        game("junqi", start, &format!("{norths_move} pass"))
    }

    #[test]
    fn only_a_partners_thrust_sets_the_quarry() {
        let leanings = |norths_move| {
            let observation = observe(&after(norths_move));
            ["i7-m7", "i7-e7", "i7-i6"].map(|text| Pincer::of(&observation).leaning(Action::parse(text).unwrap()))
        };
        assert_eq!([leanings("i11-m11"), leanings("i11-e11")], [[LEANING, -LEANING, 0.0], [-LEANING, LEANING, 0.0]]);
        assert_eq!([leanings("i11-i9"), leanings("j16-k16")], [[0.0; 3]; 2], "neither waiting nor defence is one");
    }

    #[test]
    fn it_goes_for_the_enemy_that_its_partner_went_for() {
        let eastward = |norths_move| {
            let moves = (0..100).map(|seed| play(&after(norths_move), json!({ "level": 6, "seed": seed })));
            moves.map(|text| i32::from(text == "i7-m7") - i32::from(text == "i7-e7")).sum::<i32>()
        };
        assert!(eastward("i11-m11") > eastward("i11-e11") + 10);
    }
}
