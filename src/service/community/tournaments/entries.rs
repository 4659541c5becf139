//! Making a tournament, and entering it.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Visit, announce, find};
use crate::community::tournament::{
    Competitor, Number, Regulations, Tournament, TournamentChange, TournamentRefusal, TournamentStatus,
};
use crate::community::{Account, Entrant, Need, Pass, PlayerChange, Principal};
use crate::service::community::players;
use crate::service::{Client, Mint, Service, ServiceResult};
use crate::session::{App, PlayerId, Token};
use crate::store::tables::Tables;

const MAX_UNFINISHED_TOURNAMENTS: usize = 16;
/// New players are stored no faster than a client could ask for them one by one.
const RECRUITS_A_COMMIT: usize = 16;
const PAUSE_A_COMMIT: Duration = Duration::from_millis(80);

pub struct NewTournament {
    pub regulations: Regulations,
    pub applications: Vec<Application>,
    pub starts_in_ms: Option<u64>,
}

/// One entrant: a member, or a pair of them.
pub struct Application(pub Vec<Member>);

pub enum Member {
    Known(Entrant),
    /// A player who is to be made, by name.
    New(String),
}

/// A player made for a tournament, with its token. It is shown this once.
#[derive(Clone, Serialize, ToSchema)]
pub struct Recruit {
    entrant: usize,
    player: PlayerId,
    name: String,
    token: Token,
}

impl Application {
    /// Nobody is entered unasked, except by their app's own server.
    fn check(&self, principal: &Principal, seats: usize) -> ServiceResult<()> {
        if self.known_players().any(|id| principal.player() != Ok(id)) {
            principal.may(Need::Backend)?;
        }
        match (&self.0[..], seats) {
            ([_], 2) | ([_, _] | [Member::Known(Entrant::Level(_))], 4) => Ok(()),
            (_, 2) => Err(TournamentRefusal::PairWithoutPartners.into()),
            _ => Err(TournamentRefusal::PairNeeded.into()),
        }
    }

    fn known_players(&self) -> impl Iterator<Item = PlayerId> {
        self.0.iter().filter_map(|member| if let Member::Known(known) = member { known.player() } else { None })
    }

    fn is_sign_up(&self) -> bool {
        self.known_players().next().is_some() && self.0.iter().all(|member| matches!(member, Member::Known(_)))
    }

    /// Adds the players that it needs made to `recruits`.
    fn competitor(&self, entrant: Number, mint: Mint, recruits: &mut Vec<Recruit>) -> Competitor {
        let member = |(place, member): (usize, &Member)| match member {
            Member::Known(known) => *known,
            Member::New(name) => {
                let mint = mint.part(place);
                let (player, token) = (PlayerId(mint.id("player")), mint.token(Token::PLAYER, "token"));
                recruits.push(Recruit { entrant, player, name: name.clone(), token });
                Entrant::Player(player)
            }
        };
        Competitor {
            id: mint.id("entry"),
            members: self.0.iter().enumerate().map(member).collect(),
            withdrawn_in: None,
        }
    }
}

/// Whether it is still to be stored.
fn has_room_for(tables: Tables, new: &Tournament) -> ServiceResult<bool> {
    if tables.tournament(new.id)?.is_some() {
        Ok(false)
    } else if tables.count_unfinished_tournaments(&new.sponsor)? >= MAX_UNFINISHED_TOURNAMENTS {
        Err(TournamentRefusal::TooManyTournaments { limit: MAX_UNFINISHED_TOURNAMENTS }.into())
    } else {
        Ok(true)
    }
}

impl Service {
    /// Returns its organiser's visit, with the owner's token.
    pub async fn create_tournament(
        self: &Arc<Self>,
        principal: &Principal,
        NewTournament { regulations, applications, starts_in_ms }: NewTournament,
        mint: Mint,
    ) -> ServiceResult<(Visit, Token, Vec<Recruit>)> {
        let (sponsor, seats, now) = (principal.sponsor()?, regulations.terms.referee()?.seats().len(), self.now());
        applications.iter().try_for_each(|application| application.check(principal, seats))?;
        let (id, owner_token, mut recruits) = (mint.id("tournament"), mint.token("", "owner"), Vec::new());
        let competitor = |(number, it): (Number, &Application)| it.competitor(number, mint.part(number), &mut recruits);
        let tournament = Arc::new(Tournament {
            id,
            owner: owner_token.hash(),
            sponsor,
            created_at: now,
            starts_at: starts_in_ms.map(|wait| now.plus(wait)),
            status: TournamentStatus::Open,
            round: 0,
            regulations,
            competitors: (1..).zip(&applications).map(competitor).collect(),
        });
        tournament.check_field()?;
        if starts_in_ms == Some(0) && applications.len() < 2 {
            return Err(TournamentRefusal::TooFewEntrants.into());
        }
        // Asked first too, so that a refusal makes no players.
        let proposed = Arc::clone(&tournament);
        if self.read(move |tables| has_room_for(tables, &proposed)).await? {
            self.admit(sponsor.key, principal.key_id(), tournament.has_ai()).await?;
            self.vet(sponsor.app, applications.iter().flat_map(Application::known_players).collect()).await?;
            self.store_recruits(sponsor.app, principal.client, &recruits).await?;
            self.write(move |tables| {
                if has_room_for(tables, &tournament)? {
                    tables.put_tournament(&tournament, now)?;
                    announce(tables, &tournament, TournamentChange::Created, now)?;
                }
                Ok(())
            })
            .await?;
        }
        _ = tokio::spawn(Arc::clone(self).advance_tournament(id)).await;
        Ok((Visit { id, credentials: owner_token.hash().into(), principal: principal.clone() }, owner_token, recruits))
    }

    /// The organiser enters anyone. Others can only sign themselves up, and only where that is allowed.
    pub async fn enter_tournament(
        self: &Arc<Self>,
        visit: &Visit,
        application: Application,
        mint: Mint,
    ) -> ServiceResult<(Number, Vec<Recruit>)> {
        let id = visit.id;
        let mut trial = self.read(move |tables| find(tables, id)).await?;
        match trial.regulations.sign_up && application.is_sign_up() {
            true => _ = trial.is_run_by(visit.credentials)?,
            false => trial.require_organiser(visit.credentials)?,
        }
        application.check(&visit.principal, trial.regulations.terms.referee()?.seats().len())?;
        let (app, mut recruits) = (trial.sponsor.app, Vec::new());
        let competitor = application.competitor(0, mint, &mut recruits);
        let number = match trial.number_of(competitor.id) {
            Some(number) => number,
            None => {
                trial.enter(competitor.clone())?;
                self.vet(app, application.known_players().collect()).await?;
                self.store_recruits(app, visit.principal.client, &recruits).await?;
                self.change_tournament(visit, move |_, tournament, _| {
                    Ok(tournament.number_of(competitor.id).map_or_else(|| tournament.enter(competitor.clone()), Ok)?)
                })
                .await?
            }
        };
        Ok((number, recruits.into_iter().map(|recruit| Recruit { entrant: number, ..recruit }).collect()))
    }

    /// Their tokens are issued under no key. Where a key is required, they can thus start no game of their own in which
    /// to ask for hints.
    async fn store_recruits(&self, app: App, client: Client, recruits: &[Recruit]) -> ServiceResult<()> {
        let _turn = self.offload.enter(&self.offload.files, client).await?;
        for (index, some) in recruits.chunks(RECRUITS_A_COMMIT).map(<[_]>::to_vec).enumerate() {
            if index > 0 && self.settings.is_metered {
                tokio::time::sleep(PAUSE_A_COMMIT).await;
            }
            let now = self.now();
            self.write(move |tables| {
                for Recruit { player: id, name, token, .. } in some.iter().cloned() {
                    if tables.player(app, id)?.is_none() {
                        let account = Account {
                            id,
                            app,
                            name,
                            external_id: None,
                            login: None,
                            is_banned: false,
                            created_at: now,
                        };
                        tables.put_player(&account)?;
                        tables.add_token(
                            token.hash(),
                            Pass { id: uuid::Uuid::new_v4(), player: id, app, key: None },
                            now,
                        )?;
                        players::announce(tables, &account, PlayerChange::Created, now)?;
                    }
                }
                Ok(())
            })
            .await?;
        }
        Ok(())
    }
}
