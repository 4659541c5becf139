//! The files built into the binary: the web client, and the API's description with its browser.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::Uri;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY};
use axum::response::{Html, IntoResponse, Redirect};
use axum::routing::get;
use itertools::Itertools;
use tower_http::compression::{CompressionLayer, CompressionLevel};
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
        .route("/", get(home))
        .route("/web/{*file}", get(web_file))
        // Only the client's files are small enough to compress on a serving thread.
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(4)))
        .route("/openapi.yaml", get(description))
        .route("/docs", get(Redirect::to("docs/")))
        .route("/docs/", get(Html(include_str!("docs.html"))))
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

/// A folder's name that changes with any of the client's files, so that a browser can keep them for good.
/// A debug build reads the files afresh, and has none.
fn edition() -> &'static str {
    static EDITION: LazyLock<String> = LazyLock::new(|| {
        let hashes = WebClient::iter().filter_map(|path| WebClient::get(&path)).map(|file| file.metadata.sha256_hash());
        format!("{:08x}/", crc32fast::hash(&hashes.flatten().collect_vec()))
    });
    if cfg!(debug_assertions) { "" } else { &EDITION }
}

/// It names every module, so that they load together and not one import after another.
async fn home() -> impl IntoResponse {
    let link = |path: &str| match path.rsplit_once('.') {
        Some((_, "js")) => format!(r#"<link rel="modulepreload" href="web/{path}" />"#),
        Some((_, "css")) => format!(r#"<link rel="stylesheet" href="web/{path}" />"#),
        _ => String::new(),
    };
    // A game's own rules come after the shared ones.
    let links = WebClient::iter()
        .sorted_by_key(|path| (path.starts_with("games/"), path.clone()))
        .map(|path| link(&path))
        .join("");
    let page = include_str!("../web/index.html").replace("<!-- links -->", &links);
    let headers = [(CONTENT_SECURITY_POLICY, POLICY), (REFERRER_POLICY, "no-referrer"), (CACHE_CONTROL, "no-cache")];
    (headers, Html(page.replace("\"web/", &format!("\"web/{}", edition()))))
}

async fn web_file(uri: Uri) -> Result<impl IntoResponse, Problem> {
    let path = uri.path().trim_start_matches("/web/");
    let (folder, rest) = path.split_at_checked(path.find('/').map_or(0, |slash| slash + 1)).unwrap_or_default();
    // While nodes are being upgraded, a page may ask this one for another edition's files.
    let file = WebClient::get(path).or_else(|| WebClient::get(rest)).ok_or_else(|| Problem::no_route(&uri))?;
    let is_lasting = !folder.is_empty() && folder == edition();
    let headers = [
        (CONTENT_TYPE, format!("{}; charset=utf-8", file.metadata.mimetype())),
        (CONTENT_SECURITY_POLICY, POLICY.into()),
        (CACHE_CONTROL, if is_lasting { "max-age=31536000, immutable" } else { "no-cache" }.into()),
    ];
    Ok((headers, file.data))
}
