//! Constraint propagation: what each piece could still be. These deductions never exclude the truth.

use std::sync::LazyLock;

use crate::rules::bits;
use crate::rules::junqi::board::{CAMP_SLOTS, HEADQUARTERS_SLOTS};
use crate::rules::junqi::{ARMY, Battle, Fight, Kind, Observation, PieceId, Side, layout};

/// A set of kinds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kinds(u16);

impl Kinds {
    pub const ALL: Self = Self((1 << Kind::ALL.len()) - 1);

    pub fn only(kind: Kind) -> Self {
        Self(1 << kind as u16)
    }

    pub fn has(self, kind: Kind) -> bool {
        self.0 >> kind as u16 & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> + Clone {
        bits::places(self.0.into()).map(|kind| Kind::ALL[kind])
    }

    /// Keeps the kinds that `fitting` allows for some kind of `foes`.
    fn meet(&mut self, foes: Self, fitting: &[Self; 12]) {
        self.0 &= foes.iter().fold(0, |bits, foe| bits | fitting[foe as usize].0);
    }

    pub fn retain(&mut self, keep: impl Fn(Kind) -> bool) {
        self.0 = self.iter().filter(|kind| keep(*kind)).fold(0, |bits, kind| bits | Self::only(kind).0);
    }

    /// Makes it `kind`, or rules `kind` out.
    fn settle(&mut self, kind: Kind, is_it: bool) {
        self.0 &= if is_it { Self::only(kind).0 } else { !Self::only(kind).0 };
    }
}

/// By a battle's outcome: the attackers that fit each defender, and the defenders that fit each attacker.
static FITTING: LazyLock<[[[Kinds; 12]; 2]; 3]> = LazyLock::new(|| {
    let mut fitting = [[[Kinds(0); 12]; 2]; 3];
    for (attacker, defender) in itertools::iproduct!(Kind::ALL, Kind::ALL) {
        let [attackers, defenders] = &mut fitting[attacker.attack(defender) as usize];
        attackers[defender as usize].0 |= Kinds::only(attacker).0;
        defenders[attacker as usize].0 |= Kinds::only(defender).0;
    }
    fitting
});

#[derive(Debug, Clone)]
pub struct Belief {
    /// By piece, dead ones too.
    pub sets: [Kinds; PieceId::COUNT],
    pub battles: Vec<(PieceId, PieceId, Battle)>,
    pub sides: Vec<Side>,
    /// By number in its army, where the piece was set up. Unknown after a custom position.
    pub slots: Option<[usize; ARMY]>,
}

impl Belief {
    /// Before anything is known of `sides` but the rules of set-up.
    pub fn of_layouts(sides: Vec<Side>) -> Self {
        let mut slots = [0; ARMY];
        let mut sets = [Kinds::ALL; PieceId::COUNT];
        for (number, slot) in layout::slots().enumerate() {
            slots[number] = slot;
            sides.iter().for_each(|side| {
                sets[PieceId::new(*side, number).index()].retain(|kind| layout::may_start(kind, slot))
            });
        }
        Self { sets, battles: Vec::new(), sides, slots: Some(slots) }
    }

    /// What a spectator could work out.
    pub fn public(observation: &Observation) -> Self {
        let start = &observation.start;
        let mut belief = Self::of_layouts(start.sides().filter(|side| start.is_in[side.index()]).collect());
        if !observation.from_layouts {
            belief.slots = None;
            for piece in belief.sides.iter().flat_map(|side| PieceId::army(*side)) {
                let home_slot =
                    |station: crate::rules::junqi::Station| station.slot().filter(|(home, _)| *home == piece.side());
                belief.sets[piece.index()] = Kinds::ALL;
                belief.sets[piece.index()].retain(|kind| match (start.station(piece), kind) {
                    (None, _) => kind != Kind::Flag,
                    (Some(_), Kind::Marshal) => !start.flag_revealed[piece.side().index()],
                    (Some(station), _) => {
                        kind.can_move() || home_slot(station).is_some_and(|(_, slot)| layout::may_start(kind, slot))
                    }
                });
            }
        }
        for step in &observation.history {
            if let Some(piece) = step.piece {
                belief.sets[piece.index()]
                    .retain(|kind| kind.can_move() && (kind == Kind::Engineer || !step.turned_corner));
            }
            step.fight.into_iter().for_each(|fight| belief.learn_from(fight));
        }
        belief.propagate();
        belief
    }

    /// Adds the ranks that the observer can see.
    pub fn with_known(mut self, observation: &Observation) -> Self {
        for (set, known) in self.sets.iter_mut().zip(observation.known) {
            *set = known.map_or(*set, Kinds::only);
        }
        self.propagate();
        self
    }

    fn learn_from(&mut self, Fight { attacker, defender, battle, revealed, flag_captured }: Fight) {
        for ((piece, dies), flag) in
            [(attacker, battle.attacker_dies()), (defender, battle.defender_dies())].into_iter().zip(revealed)
        {
            if dies {
                self.sets[piece.index()].settle(Kind::Marshal, flag.is_some());
            }
            if let Some((flag, _)) = flag {
                self.sets[flag.index()].settle(Kind::Flag, true);
            }
        }
        self.sets[defender.index()].settle(Kind::Flag, flag_captured);
        self.battles.push((attacker, defender, battle));
    }

    pub fn set(&self, piece: PieceId) -> Kinds {
        self.sets[piece.index()]
    }

    /// Applies battles and counts until nothing changes. Returns false on a contradiction.
    pub fn propagate(&mut self) -> bool {
        loop {
            let before = self.sets;
            for &(attacker, defender, battle) in &self.battles {
                let [attackers, defenders] = &FITTING[battle as usize];
                self.sets[attacker.index()].meet(self.sets[defender.index()], attackers);
                self.sets[defender.index()].meet(self.sets[attacker.index()], defenders);
            }
            for (side, kind) in itertools::iproduct!(&self.sides, Kind::ALL) {
                let army = &mut self.sets[side.index() * ARMY..][..ARMY];
                let certain = army.iter().filter(|set| **set == Kinds::only(kind)).count();
                let possible = army.iter().filter(|set| set.has(kind)).count();
                if certain > kind.count() || possible < kind.count() {
                    return false;
                } else if certain < possible && (certain == kind.count() || possible == kind.count()) {
                    let open = army.iter_mut().filter(|set| set.has(kind) && set.count() > 1);
                    open.for_each(|set| set.settle(kind, possible == kind.count()));
                }
            }
            if before == self.sets {
                return self.sets.iter().all(|set| set.count() > 0);
            }
        }
    }

    /// The piece that a layout puts in `side`'s left headquarters.
    pub fn left_headquarters(side: Side) -> PieceId {
        PieceId::new(side, HEADQUARTERS_SLOTS[0] - CAMP_SLOTS.len())
    }

    /// Whether the flag is on the left, for each way that it could be.
    pub fn flag_places(&self, side: Side) -> &'static [bool] {
        match self.set(Self::left_headquarters(side)) {
            set if set == Kinds::only(Kind::Flag) => &[true],
            set if set.has(Kind::Flag) => &[true, false],
            _ => &[false],
        }
    }
}
