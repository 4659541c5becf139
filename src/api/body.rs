//! Reading a request's body. A large one counts against its client while it is held, and is parsed off the async threads.

use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, Request};
use http_body_util::{BodyExt, Limited};
use serde::de::DeserializeOwned;

use super::limits::{MAX_JSON_BRACKETS, MAX_JSON_BYTES, MAX_RECORD_BYTES, UNCOUNTED_BYTES};
use super::mismatch::Mismatch;
use super::{BadRequest, Code, Problem, Shared};
use crate::service::{Client, Portion};

/// Whatever a JSON body this short holds, dealing with it takes under a millisecond.
const QUICK_BYTES: usize = 1 << 10;

/// A body of up to `LIMIT` bytes, not yet parsed.
pub struct Upload<const LIMIT: usize> {
    pub bytes: Vec<u8>,
    pub client: Client,
    portions: Vec<Portion>,
}

pub type JsonUpload = Upload<MAX_JSON_BYTES>;
pub type FileUpload = Upload<MAX_RECORD_BYTES>;

impl<const LIMIT: usize> FromRequest<Shared> for Upload<LIMIT> {
    type Rejection = Problem;

    async fn from_request(request: Request, api: &Shared) -> Result<Self, Problem> {
        let client = request.extensions().get().copied().unwrap_or_default();
        let (mut upload, mut body) = (Self { bytes: Vec::new(), client, portions: Vec::new() }, request.into_body());
        let timeout = api.settings.request_timeout;
        match tokio::time::timeout(timeout, upload.fill(&mut body, api)).await {
            Ok(Ok(())) => Ok(upload),
            Ok(Err(problem)) => {
                drop(upload);
                // Closing with data unread resets the connection, and most clients would then never see the reply.
                let mut rest = Limited::new(body, 16 * MAX_RECORD_BYTES);
                let drain = async { while let Some(Ok(_)) = rest.frame().await {} };
                _ = tokio::time::timeout(Duration::from_secs(1), drain).await;
                Err(problem)
            }
            Err(_) => Err(Problem::new(
                Code::RequestTimeout,
                BadRequest::BodyTooSlow { limit_ms: timeout.as_millis() as u64 },
            )),
        }
    }
}

impl<const LIMIT: usize> Upload<LIMIT> {
    pub fn is_short(&self) -> bool {
        self.bytes.len() <= QUICK_BYTES
    }

    async fn fill(&mut self, body: &mut axum::body::Body, api: &Shared) -> Result<(), Problem> {
        self.make_room(body.size_hint().lower().try_into().unwrap_or(usize::MAX), api)?;
        while let Some(frame) = body.frame().await {
            let frame =
                frame.map_err(|error| Problem::malformed(BadRequest::BodyUnreadable { fault: error.to_string() }))?;
            if let Some(data) = frame.data_ref() {
                self.make_room(self.bytes.len() + data.len(), api)?;
                self.bytes.extend_from_slice(data);
            }
        }
        Ok(())
    }

    fn make_room(&mut self, length: usize, api: &Shared) -> Result<(), Problem> {
        if length > LIMIT {
            return Err(Problem::new(Code::TooLarge, BadRequest::BodyTooLarge { limit: LIMIT }));
        }
        let had = self.bytes.capacity();
        if length > had {
            let capacity = length.max(2 * had).min(LIMIT);
            if capacity > UNCOUNTED_BYTES {
                self.portions.push(api.service.offload().memory.take(self.client, capacity - had)?);
            }
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        Ok(())
    }
}

impl JsonUpload {
    /// Parses it and hands it to `work`, whose cost must follow the body's length.
    pub async fn read_with<T: DeserializeOwned, R: Send + 'static>(
        self,
        api: &Shared,
        work: impl FnOnce(T) -> Result<R, Problem> + Send + 'static,
    ) -> Result<R, Problem> {
        let (client, is_quick) = (self.client, self.is_short());
        api.service.offload().replay(client, is_quick, move || work(self.parse()?)).await?
    }

    fn parse<T: DeserializeOwned>(self) -> Result<T, Problem> {
        parse_object(&self.bytes)
    }
}

/// A JSON object, whatever the `Content-Type` says. No body at all is an empty object.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned + Send + 'static> FromRequest<Shared> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, api: &Shared) -> Result<Self, Problem> {
        JsonUpload::from_request(request, api).await?.read_with(api, Ok).await.map(Self)
    }
}

/// For a route that takes no fields. A body left unread would cost the client its connection.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}

pub fn parse_object<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    let json = match bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii() {
        [] => b"{}",
        json @ [b'{', ..] => json,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            return Err(Problem::malformed(BadRequest::BodyIsUtf16));
        }
        _ => return Err(Problem::malformed(BadRequest::NotAnObject)),
    };
    // Parsed, each takes hundreds of bytes. No valid body has nearly this many, even counting those in its strings.
    if memchr::memchr2_iter(b'{', b'[', json).nth(MAX_JSON_BRACKETS).is_some() {
        return Err(Problem::new(Code::TooLarge, BadRequest::TooManyBrackets { limit: MAX_JSON_BRACKETS }));
    }
    // Tracking the path costs time, so it is only done to explain a failure.
    serde_json::from_slice(json).map_err(|error| {
        let tracked = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(json));
        match tracked {
            Err(tracked) if error.is_data() => Problem::malformed(Mismatch::of(&tracked)),
            _ => Problem::malformed(BadRequest::BrokenJson {
                fault: error.to_string(),
                line: error.line(),
                column: error.column(),
            }),
        }
    })
}
