//! Rescue: with an enemy at the door of its partner's flag, a seat clears the lines to that intruder, and blocks none.
//! Self-play alone did not teach the policy this, and a short search tries such moves too late.

use super::reach::{Pieces, Reach};
use crate::rules::junqi::{Action, Field, Side, Station, World};

/// The logit that a move gains by opening such a line, and loses by closing one.
const LEANING: f32 = 8.0;

pub struct Rescue<'a> {
    field: &'a Field,
    partner: Side,
    /// Where the enemies stand that could take the partner's flag.
    intruders: Vec<Station>,
    /// The partner's lines to them, before the move.
    open_lines: usize,
}

impl<'a> Rescue<'a> {
    /// For the seat to move, in its guess at the world.
    pub fn of(world: &'a World) -> Self {
        let (field, partner) = (&world.field, world.field.turn.opposite());
        let mut rescue = Self { field, partner, intruders: Vec::new(), open_lines: 0 };
        if let Some((_, flag)) = world.flag(partner).filter(|_| field.has_teams) {
            let reach = Reach::new(field);
            let enemies = reach.of(flag) - Pieces::team(field, partner);
            rescue.intruders.extend(reach.placed(enemies).map(|(_, station)| station));
            rescue.open_lines = rescue.count_lines(&reach);
        }
        rescue
    }

    /// What it adds to a move's logit.
    pub fn leaning(&self, action: Action) -> f32 {
        let Some((from, to)) = action.stations().filter(|_| !self.intruders.is_empty()) else { return 0.0 };
        let mut after = self.field.clone();
        if let Some(piece) = after.occupant(from) {
            after.lift(piece);
            if after.occupant(to).is_none() {
                after.put(piece, to);
            }
        }
        LEANING * f32::from(self.count_lines(&Reach::new(&after)).cmp(&self.open_lines) as i8)
    }

    fn count_lines(&self, reach: &Reach) -> usize {
        self.intruders.iter().map(|station| (reach.of(*station) & Pieces::army(self.partner)).count()).sum()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::ai::Generator;
    use crate::ai::junqi::determinization::information_set::InformationSet;
    use crate::ai::junqi::tests::observe;
    use crate::rules::testing::game;

    #[test]
    fn a_line_counts_only_if_it_leads_to_an_intruder() {
        let leaning = |own: &str, enemy: &str, text: &str| {
            let start = format!("Fh1,2{own},8i7 Fq8,3o9 Fj17,9g16 Fa8,7{enemy} south 0 0,0,0,0 -");
            let observation = observe(&game("junqi/partner", &start, ""));
            let guess = InformationSet::glance(&observation, &mut Generator::seed_from_u64(1));
            Rescue::of(&guess.world).leaning(Action::parse(text).unwrap())
        };
        assert_eq!([leaning("h16", "j16", "h16-h15"), leaning("h15", "j16", "h15-h16")], [LEANING, -LEANING]);
        assert_eq!(leaning("h16", "j16", "h16-i16"), 0.0, "it is still in the way");
        assert_eq!(leaning("h16", "k16", "h16-h15"), 0.0, "the flag is not in reach");
    }
}
