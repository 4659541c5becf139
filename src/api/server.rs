//! Accepting connections, and closing them at shutdown.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::HeaderMap;
use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::Instant;
use tokio_util::io::InspectReader;
use tower::ServiceExt;

use super::limits::identify_client;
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
    let is_proxy = api.settings.trusted_proxies.iter().any(|network| network.contains(&peer.ip().to_canonical()));
    let client = identify_client(peer.ip(), &HeaderMap::new(), &[]);
    let Ok(_place) = api.connections.take(client, (!is_proxy).into()) else { return };
    // Without this, small frames wait tens of milliseconds for an acknowledgement.
    _ = stream.set_nodelay(true);
    // A peer that stops reading must not hold its connection for ever.
    #[cfg(target_os = "linux")]
    let _ = rustix::net::sockopt::set_tcp_user_timeout(&stream, 60_000);
    let phase = Arc::new(Mutex::new(Phase::Head { since: Instant::now() }));
    let stream = InspectReader::new(stream, {
        let phase = Arc::clone(&phase);
        move |bytes| phase.lock().note_input(bytes)
    });
    let handler = hyper::service::service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer);
        *phase.lock() = Phase::Answering;
        let phase = Arc::clone(&phase);
        router.clone().oneshot(request).inspect(move |_| *phase.lock() = Phase::Idle)
    });
    let mut builder = http1::Builder::new();
    // Hyper's timer runs from the last reply, so it limits idleness, and the head has a timer of its own.
    builder.timer(TokioTimer::new()).header_read_timeout(api.settings.keep_alive);
    builder.max_header_size(MAX_HEAD_BYTES).max_buf_size(2 * MAX_HEAD_BYTES);
    let mut connection = std::pin::pin!(builder.serve_connection(TokioIo::new(stream), handler).with_upgrades());
    tokio::select! {
        biased;
        _ = connection.as_mut() => {}
        () = await_late_head(&phase, api.settings.request_timeout) => {}
        () = api.service.stopping().cancelled() => {
            connection.as_mut().graceful_shutdown();
            _ = connection.await;
        }
    }
}

#[derive(Clone, Copy)]
enum Phase {
    Idle,
    Head { since: Instant },
    Answering,
}

impl Phase {
    fn note_input(&mut self, bytes: &[u8]) {
        if matches!(self, Self::Idle) && !bytes.is_empty() {
            *self = Self::Head { since: Instant::now() };
        }
    }
}

async fn await_late_head(phase: &Mutex<Phase>, limit: Duration) {
    loop {
        let since = if let Phase::Head { since } = *phase.lock() { since } else { Instant::now() };
        if since.elapsed() >= limit {
            return;
        }
        tokio::time::sleep_until(since + limit).await;
    }
}
