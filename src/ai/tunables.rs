//! Alpha-beta's named search parameters, which SPSA tunes.

/// Declares each parameter once, with the range in which it is safe.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident: $range:expr,)*) => {
        /// Alpha-beta's numbers. They are constants unless the build has the `train` feature. Margins are in points.
        #[derive(Debug, Clone, Copy)]
        pub struct Tunables {
            $($(#[$doc])* pub $name: i32,)*
        }

        #[cfg(feature = "train")]
        impl Tunables {
            pub fn each(&mut self) -> impl Iterator<Item = Tunable<'_>> {
                [$(Tunable { name: stringify!($name), range: $range, value: &mut self.$name }),*].into_iter()
            }
        }
    };
}

#[cfg(feature = "train")]
pub struct Tunable<'a> {
    pub name: &'static str,
    pub range: std::ops::RangeInclusive<i32>,
    pub value: &'a mut i32,
}

tunables! {
    aspiration_window: 2..=100,
    /// For each ply of depth left.
    reverse_futility_margin: 10..=250,
    razor_margin: 10..=250,
    /// The most that a quiet move is expected to gain for each ply of depth left.
    futility_margin: 10..=250,
    futility_depth: 0..=14,
    see_margin: 10..=250,
    delta_margin: 0..=1000,
    null_move_reduction: 1..=8,
    /// A lead of this much over beta takes another ply off the null move's search.
    null_move_margin: 30..=500,
    /// How many moves a node just above the horizon tries.
    late_moves: 1..=16,
    /// The moves tried grow by this many quarters of the depth squared.
    late_move_growth: 0..=16,
    /// While every move has lost, this many times as many are tried.
    persistence: 1..=8,
    /// Both in hundredths: the reduction is `base + ln(depth) ln(move number) / divisor`.
    lmr_base: 0..=200,
    lmr_divisor: 100..=500,
    /// The 256ths of a ply that a move loses for each factor of e that it is less likely than the likeliest.
    lmr_policy: 0..=500,
    /// A reduced move that costs this much loses another ply. 0 turns hindsight off.
    hindsight_margin: 0..=250,
    /// For each ply of depth.
    history_bonus: 80..=600,
    /// Brings a history to the scale of move scores.
    history_divisor: 8..=400,
    /// From this depth, the policy's costlier move scores pay for themselves.
    policy_depth: 1..=8,
    /// A capture that gains this much is tried before the other moves are generated. 0 turns that off.
    staged_gain: 0..=1000,
    /// The plies added to a check that loses no material.
    check_extension: 0..=1,
    /// From this depth, a node that is not in the table loses a ply.
    iir_depth: 2..=12,
    singular_depth: 3..=12,
    /// For each 32 plies of depth.
    singular_margin: 10..=250,
}

impl Tunables {
    /// For games of moving pieces, where a poor-looking move is often the best. `margin` is a quiet move's worth.
    pub const fn broad(margin: i32, late_moves: i32) -> Self {
        Self {
            aspiration_window: margin / 4,
            reverse_futility_margin: margin,
            razor_margin: 70,
            futility_margin: margin,
            futility_depth: 7,
            see_margin: margin,
            delta_margin: 2 * margin,
            null_move_reduction: 4,
            null_move_margin: 2 * margin,
            late_moves,
            late_move_growth: 6,
            persistence: 3,
            lmr_base: 60,
            lmr_divisor: 240,
            lmr_policy: 0,
            hindsight_margin: 0,
            history_bonus: 200,
            history_divisor: 48,
            policy_depth: 3,
            staged_gain: 0,
            check_extension: 0,
            iir_depth: 4,
            singular_depth: 6,
            singular_margin: margin,
        }
    }

    /// For games of stones, where most of the many moves do nothing.
    pub const fn narrow(margin: i32, late_moves: i32) -> Self {
        Self {
            late_move_growth: 1,
            persistence: 2,
            lmr_divisor: 180,
            lmr_policy: 200,
            history_divisor: 200,
            ..Self::broad(margin, late_moves)
        }
    }
}
