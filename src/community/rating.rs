//! Which games may be rated, and what their results do to their players' ratings.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::ai_ratings::rating_of_level;
use super::{Denial, Glicko};
use crate::rules::{Outcome, Reason, Referee, Seat, Viewer};
use crate::session::{Occupant, Player, PlayerId, Timestamp};

/// Who holds a seat in a rated or a paired game: a player, or a level of the AI.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Entrant {
    Player(PlayerId),
    Level(u8),
}

impl Entrant {
    pub fn of(player: &Player) -> Option<Self> {
        // The others change how well it plays.
        const RATED_FIELDS: [&str; 3] = ["level", "resign", "min_think_ms"];
        match &player.occupant {
            Occupant::Ai { settings, seed: None }
                if settings.keys().all(|key| RATED_FIELDS.contains(&key.as_str())) =>
            {
                settings.get("level")?.as_u64()?.try_into().ok().map(Self::Level)
            }
            _ => player.id.map(Self::Player),
        }
    }

    pub fn name_of_level(level: u8) -> String {
        format!("Level {level}")
    }

    pub fn player(self) -> Option<PlayerId> {
        if let Self::Player(id) = self { Some(id) } else { None }
    }
}

/// A player's rating in one game, as its last rated game left it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rating {
    pub glicko: Glicko,
    pub games: u32,
    pub played_at: Timestamp,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema)]
#[schema(as = Rating)]
pub struct RatingView {
    pub rating: i32,
    /// Glicko-2's RD. It grows while the player does not play.
    pub deviation: i32,
    /// Whether the deviation is 110 or more.
    pub provisional: bool,
    pub games: u32,
}

/// What one game did to one player's rating.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RatingChange {
    pub player: PlayerId,
    pub session: Uuid,
    pub game: String,
    pub rating: i32,
    pub change: i32,
}

impl Rating {
    pub const NEWCOMER: Self = Self { glicko: Glicko::NEWCOMER, games: 0, played_at: Timestamp(0) };

    pub(super) fn as_of(self, now: Timestamp) -> Glicko {
        self.glicko.after_idle(now.since(self.played_at) as f64 / 86_400_000.0)
    }

    pub fn points(self) -> i32 {
        self.glicko.rating.round() as i32
    }

    pub fn view(self, now: Timestamp) -> RatingView {
        let deviation = self.as_of(now).deviation;
        let provisional = deviation >= Glicko::PROVISIONAL;
        RatingView { rating: self.points(), deviation: deviation.round() as i32, provisional, games: self.games }
    }
}

/// Every seat must have a rating, or be open to someone who has.
pub fn check_rated(referee: &Referee, players: &[Player]) -> Result<(), Denial> {
    check_rated_start(referee, players.iter().any(Player::is_ai))?;
    if players.iter().any(|player| player.clock.is_some()) {
        return Err(Denial::RatedWithOdds);
    }
    match players.iter().find(|player| !player.is_open() && Entrant::of(player).is_none()) {
        Some(player) if player.is_ai() => Err(Denial::UnratedAi { seat: player.seat }),
        None if !players.iter().all(Player::is_ai) => Ok(()),
        _ => Err(Denial::RatedWithoutPlayer),
    }
}

/// A rating means one thing only if every game starts alike. The AI's were measured in each game's first variant,
/// with no opening rule.
pub fn check_rated_start(referee: &Referee, has_ai: bool) -> Result<(), Denial> {
    let (config, setup) = (referee.config(), referee.setup(Viewer::Omniscient));
    let variant = config.spec.variants[0].id;
    if !config.is_usual(!has_ai) || setup.position.is_some() || !setup.moves.is_empty() {
        Err(Denial::RatedWithSetup)
    } else if has_ai && config.variant != variant {
        Err(Denial::UnratedVariant { variant })
    } else {
        Ok(())
    }
}

/// Each player's rating before and after a game that ended `at`. `table` is in turn order, so partners are two apart.
///
/// A player of a team meets one rival, rated as the opponents' sum less the partner, and as uncertain as all three.
pub fn rate(
    game: &str,
    table: &[(Seat, Entrant)],
    result: &Outcome,
    at: Timestamp,
    rating_of: impl Fn(PlayerId) -> Rating,
) -> Vec<(PlayerId, Rating, Rating)> {
    if result.reason == Reason::Aborted {
        return Vec::new();
    }
    let strength = |place: usize| match table[place].1 {
        Entrant::Player(id) => rating_of(id).as_of(at),
        Entrant::Level(level) => rating_of_level(game, level),
    };
    let rival_of = |own: usize| {
        let others = (0..table.len()).filter(|place| *place != own);
        others.fold(Glicko { rating: 0.0, deviation: 0.0, volatility: 0.0 }, |rival, place| {
            let (other, sign) = (strength(place), if place % 2 == own % 2 { -1.0 } else { 1.0 });
            let deviation = rival.deviation.hypot(other.deviation);
            Glicko { rating: rival.rating + sign * other.rating, deviation, ..rival }
        })
    };
    let rate_one = |(place, (seat, entrant)): (usize, &(Seat, Entrant))| {
        let (id, score) = (entrant.player()?, f64::from(result.winners.contains(seat)));
        let glicko = strength(place).after_game(rival_of(place), if result.winners.is_empty() { 0.5 } else { score });
        let before = rating_of(id);
        Some((id, before, Rating { glicko, games: before.games + 1, played_at: at.max(before.played_at) }))
    };
    table.iter().enumerate().filter_map(rate_one).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Timestamp = Timestamp(1_000);

    /// A player's id is its rating.
    fn changes(table: &[(Seat, Entrant)], winners: &[Seat], reason: Reason) -> Vec<i32> {
        let rating_of = |id: PlayerId| {
            let glicko = Glicko { rating: id.0.as_u128() as f64, deviation: 80.0, volatility: 0.06 };
            Rating { glicko, games: 9, played_at: NOW }
        };
        let rated = rate("xiangqi", table, &Outcome { winners: winners.into(), reason }, NOW, rating_of);
        rated.into_iter().map(|(_, before, after)| after.points() - before.points()).collect()
    }

    fn player(rating: u128) -> Entrant {
        Entrant::Player(PlayerId(Uuid::from_u128(rating)))
    }

    #[test]
    fn only_players_are_rated_and_an_aborted_game_counts_for_nothing() {
        let table = [(Seat::Red, player(1500)), (Seat::Black, Entrant::Level(4))];
        assert_eq!(changes(&table, &[Seat::Red], Reason::Checkmate), [17]);
        assert_eq!(changes(&table, &[], Reason::Agreement), [0]);
        assert_eq!(changes(&table, &[], Reason::Aborted), [0; 0]);
    }

    #[test]
    fn a_team_is_as_strong_as_its_sum() {
        let seats = [Seat::South, Seat::East, Seat::North, Seat::West];
        let table = |ratings: [u128; 4]| seats.into_iter().zip(ratings.map(player)).collect::<Vec<_>>();
        let (even, uneven) = (table([1900, 1501, 1100, 1499]), table([1900, 1501, 1500, 1499]));
        assert_eq!(changes(&even, &[Seat::South, Seat::North], Reason::Elimination), [16, -16, 16, -16]);
        assert_eq!(changes(&uneven, &[Seat::South, Seat::North], Reason::Elimination), [4, -4, 4, -4]);
    }
}
