//! From a request for a picture to its bytes: the checks, the limits, and the lane that it is drawn in.

use std::ops::RangeInclusive;
use std::time::Duration;

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use tokio_util::sync::CancellationToken;
use utoipa::IntoParams;

use super::requests::{SetupRequest, within};
use super::{Problem, Shared};
use crate::picture::{self, Coordinates, Picture, Style};
use crate::rules::{InvalidOption, Moment, Referee, RuleError, Seat, Spec, Viewer};
use crate::service::{Client, QUICK_PLIES};
use crate::session::{Session, State, Status};

const WIDTHS: RangeInclusive<u16> = 160..=2_048;
const GIF_WIDTHS: RangeInclusive<u16> = 160..=1_200;
const MAX_GIF_MOVES: usize = 2_000;
const DELAYS_MS: RangeInclusive<u64> = 100..=10_000;
const USUAL_DELAY_MS: u64 = 1_000;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PictureQuery {
    /// Shows the game as it stood after this many moves. An animation ends there.
    #[param(minimum = 0)]
    ply: Option<i64>,
    /// In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
    #[param(minimum = 160, maximum = 2048)]
    width: Option<i64>,
    /// The seat at the bottom; by default the caller's own. It reveals nothing.
    #[param(value_type = Option<Seat>)]
    side: Option<String>,
    /// `chinese` is for Xiangqi: Red's files as 一 to 九, and Black's as 1 to 9. Not for text.
    #[param(inline, value_type = Option<Coordinates>)]
    coords: Option<String>,
    /// For a GIF: how long each move is shown, 1 s by default.
    #[param(minimum = 100, maximum = 10000)]
    delay_ms: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    Png,
    Svg,
    Text,
    Gif,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum BadPicture {
    #[error("a {format} picture has no use for {field}")]
    UnusedInPicture { format: Format, field: &'static str },
    #[error("a GIF shows at most {limit} moves, not {moves}: end it sooner with ply")]
    GifTooLong { moves: usize, limit: usize },
}

pub enum Subject {
    Session(Box<Session>, Viewer),
    Setup(&'static Spec, SetupRequest),
}

/// A picture that a client asks for.
pub struct Commission {
    pub client: Client,
    pub subject: Subject,
    pub query: PictureQuery,
}

/// A query whose numbers are within their limits.
struct Order {
    format: Format,
    ply: Option<usize>,
    width: Option<u16>,
    delay: Duration,
    side: Option<String>,
    coords: Option<String>,
}

impl PictureQuery {
    pub const FIELDS: [&str; 5] = ["ply", "width", "side", "coords", "delay_ms"];

    fn check(self, format: Format) -> Result<Order, Problem> {
        let Self { ply, width, side, coords, delay_ms } = self;
        let unused = [
            ("width", width.is_some() && format == Format::Text),
            ("coords", coords.is_some() && format == Format::Text),
            ("delay_ms", delay_ms.is_some() && format != Format::Gif),
        ];
        if let Some((field, _)) = unused.into_iter().find(|(_, is_unused)| *is_unused) {
            return Err(Problem::malformed(BadPicture::UnusedInPicture { format, field }));
        }
        Ok(Order {
            format,
            ply: within("ply", ply, 0..=u32::MAX as usize)?,
            width: within("width", width, if format == Format::Gif { GIF_WIDTHS } else { WIDTHS })?,
            delay: Duration::from_millis(within("delay_ms", delay_ms, DELAYS_MS)?.unwrap_or(USUAL_DELAY_MS)),
            side,
            coords,
        })
    }
}

impl Commission {
    pub async fn draw(self, api: &Shared, format: Format) -> Result<Response, Problem> {
        let (order, subject, offload) = (self.query.check(format)?, self.subject, api.service.offload());
        let is_quick = match (&subject, format) {
            (Subject::Session(session, _), Format::Svg | Format::Text) => {
                order.ply.is_none() || session.referee().ply() <= QUICK_PLIES
            }
            _ => false,
        };
        let draw = move |abandoned: &CancellationToken| order.draw(subject, abandoned);
        if is_quick {
            return offload.quick(self.client, move || draw(&CancellationToken::new())).await?;
        }
        // An animation takes as long as a large file, and must not hold up boards.
        let lane = if format == Format::Gif { &offload.files } else { &offload.replays };
        lane.run(Some(offload.enter(lane, self.client).await?), draw).await?
    }
}

impl Order {
    fn draw(self, subject: Subject, abandoned: &CancellationToken) -> Result<Response, Problem> {
        match subject {
            Subject::Session(session, viewer) => {
                let view = session.review(viewer, self.ply, None)?;
                let picture = self.picture(session.referee(), view.state, view.status, view.you)?;
                self.write(&picture, session.moments(viewer), abandoned)
            }
            Subject::Setup(spec, setup) => {
                let mut referee = setup.arranged_referee(spec)?;
                match self.ply {
                    Some(ply) if ply > referee.ply() => {
                        return Err(Problem::out_of_range(InvalidOption::out_of_range("ply", 0..=referee.ply(), ply)));
                    }
                    ply => ply.into_iter().for_each(|ply| referee.rewind(ply)),
                }
                let picture = self.picture(&referee, State::of_position(&referee, None), Status::Playing, None)?;
                self.write(&picture, referee.moments(Viewer::Omniscient), abandoned)
            }
        }
    }

    fn picture(
        &self,
        referee: &Referee,
        state: State,
        status: Status,
        own: Option<Seat>,
    ) -> Result<Picture, RuleError> {
        let spec = referee.config().spec;
        let choices = Coordinates::iter().filter(|coordinates| coordinates.suit(spec));
        let coordinates = self.coords.as_ref().map(|name| spec.find("coords", name, choices, |choice| choice.into()));
        let style = Style {
            side: self.side.as_ref().map(|name| Seat::find(name, referee.seats())).transpose()?.or(own),
            width: self.width,
            coordinates: coordinates.transpose()?.unwrap_or_default(),
        };
        Ok(Picture::new(referee.config(), state, status, style))
    }

    fn write(
        &self,
        picture: &Picture,
        moments: impl Iterator<Item = Moment>,
        abandoned: &CancellationToken,
    ) -> Result<Response, Problem> {
        let failed = |cause: &dyn ToString| Problem::internal(&cause.to_string());
        let (media_type, bytes) = match self.format {
            Format::Text => ("text/plain; charset=utf-8", picture::text(picture).into()),
            Format::Svg => ("image/svg+xml", picture::svg(picture).into()),
            Format::Png => ("image/png", picture::png(picture).map_err(|error| failed(&error))?),
            Format::Gif if picture.ply > MAX_GIF_MOVES => {
                return Err(Problem::out_of_range(BadPicture::GifTooLong { moves: picture.ply, limit: MAX_GIF_MOVES }));
            }
            Format::Gif => {
                let moments = moments.take(picture.ply + 1).take_while(|_| !abandoned.is_cancelled());
                ("image/gif", picture::gif(picture, moments, self.delay).map_err(|error| failed(&error))?)
            }
        };
        Ok(([(CONTENT_TYPE, media_type)], bytes).into_response())
    }
}
