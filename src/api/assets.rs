//! The files built into the binary: the web client, and the API's description with its browser.

use std::sync::LazyLock;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::{Problem, Shared, openapi_yaml};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "src/web"]
struct WebClient;

pub fn router() -> Router<Shared> {
    static DESCRIPTION: LazyLock<String> = LazyLock::new(openapi_yaml);
    Router::new()
        .route("/", get(web_file))
        .route("/web/{*file}", get(web_file))
        .route("/openapi.yaml", get(async || ([(CONTENT_TYPE, "application/yaml")], DESCRIPTION.as_str())))
        .merge(SwaggerUi::new("/docs").config(Config::from("/openapi.yaml").validator_url("none").use_base_layout()))
}

async fn web_file(uri: Uri, request: HeaderMap) -> Result<Response, Problem> {
    let file = WebClient::get(uri.path().strip_prefix("/web/").unwrap_or("index.html"))
        .ok_or_else(|| Problem::no_route(&uri))?;
    let tag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    let is_cached = request.get(IF_NONE_MATCH).is_some_and(|cached| *cached == tag);
    let headers = [
        (CONTENT_TYPE, format!("{}; charset=utf-8", file.metadata.mimetype())),
        (CONTENT_SECURITY_POLICY, POLICY.into()),
        (REFERRER_POLICY, "no-referrer".into()),
        (CACHE_CONTROL, "no-cache".into()),
        (ETAG, tag),
    ];
    Ok(if is_cached {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, file.data).into_response()
    })
}
