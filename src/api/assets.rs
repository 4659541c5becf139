//! The files built into the binary: the web client, and the API's description with its browser.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use utoipa_swagger_ui::Config;

use super::{Problem, Shared, openapi_yaml};
use crate::service::ServiceError;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "src/web"]
struct WebClient;

/// Every link here is relative, so that a proxy can serve it all under a path.
pub fn router() -> Router<Shared> {
    Router::new()
        .route("/", get(web_file))
        .route("/web/{*file}", get(web_file))
        .route("/openapi.yaml", get(description))
        .route("/docs", get(Redirect::to("docs/")))
        .route("/docs/", get(docs_file))
        .route("/docs/{*file}", get(docs_file))
}

async fn description() -> Result<impl IntoResponse, Problem> {
    static DESCRIPTION: LazyLock<String> = LazyLock::new(openapi_yaml);
    let text = tokio::task::spawn_blocking(|| DESCRIPTION.as_str()).await.map_err(ServiceError::from)?;
    Ok(([(CONTENT_TYPE, "application/yaml")], text))
}

async fn docs_file(uri: Uri) -> Result<impl IntoResponse, Problem> {
    let config = Config::from("../openapi.yaml").validator_url("none").use_base_layout();
    let file = utoipa_swagger_ui::serve(uri.path().trim_start_matches("/docs/"), Arc::new(config));
    let file = file.ok().flatten().ok_or_else(|| Problem::no_route(&uri))?;
    Ok(([(CONTENT_TYPE, file.content_type)], file.bytes))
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
