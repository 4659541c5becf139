//! Accepting connections, and closing them at shutdown.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tower::ServiceExt;

use super::{Api, Settings, Shared, router};
use crate::service::Service;

/// How long requests and sockets get to finish once the server is stopping.
const GRACE: Duration = Duration::from_secs(2);
const MAX_HEAD_BYTES: usize = 32 << 10;
const FORGET_PERIOD: Duration = Duration::from_secs(60);

/// Returns once the service is stopping and its connections are closed.
pub async fn serve(listener: TcpListener, service: Arc<Service>, settings: Settings) {
    let api = Api::new(service, settings);
    let router = router(Arc::clone(&api));
    let mut forget = tokio::time::interval(FORGET_PERIOD);
    loop {
        tokio::select! {
            () = api.service.stopping().cancelled() => break,
            _ = forget.tick() => api.rate_limit.forget_quiet_clients(),
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => _ = api.tasks.spawn(converse(Arc::clone(&api), router.clone(), stream, peer)),
                // Most likely out of file descriptors, which closing connections will free.
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }
    drop(listener);
    api.tasks.close();
    _ = tokio::time::timeout(GRACE, api.tasks.wait()).await;
}

async fn converse(api: Shared, router: Router, stream: TcpStream, peer: SocketAddr) {
    // Without this, small frames wait tens of milliseconds for an acknowledgement.
    _ = stream.set_nodelay(true);
    // A peer that stops reading must not hold its connection for ever.
    #[cfg(target_os = "linux")]
    let _ = rustix::net::sockopt::set_tcp_user_timeout(&stream, 60_000);
    let handler = hyper::service::service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer);
        router.clone().oneshot(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(api.settings.request_timeout).max_buf_size(MAX_HEAD_BYTES);
    let mut connection = std::pin::pin!(builder.serve_connection(TokioIo::new(stream), handler).with_upgrades());
    if api.service.stopping().run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        _ = connection.await;
    }
}
