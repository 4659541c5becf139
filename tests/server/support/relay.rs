//! A way to a port on loopback that can fall silent, as a host does whose packets are dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::SeqCst};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};

pub struct Relay {
    pub port: u16,
    target: Arc<AtomicU16>,
    is_silent: Arc<AtomicBool>,
    _runtime: tokio::runtime::Runtime,
}

impl Relay {
    pub fn to(target: u16) -> Self {
        let (runtime, is_silent) = (tokio::runtime::Runtime::new().unwrap(), Arc::<AtomicBool>::default());
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (port, flag) = (listener.local_addr().unwrap().port(), Arc::clone(&is_silent));
        let target = Arc::new(AtomicU16::new(target));
        let current = Arc::clone(&target);
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let Ok(server) = TcpStream::connect(("127.0.0.1", current.load(SeqCst))).await else { continue };
                _ = client.set_nodelay(true).and(server.set_nodelay(true));
                let ((from_client, to_client), (from_server, to_server)) = (client.into_split(), server.into_split());
                tokio::spawn(pass_on(from_client, to_server, Arc::clone(&flag)));
                tokio::spawn(pass_on(from_server, to_client, Arc::clone(&flag)));
            }
        });
        Self { port, target, is_silent, _runtime: runtime }
    }

    /// For new connections.
    pub fn redirect(&self, target: u16) {
        self.target.store(target, SeqCst);
    }

    pub fn set_silent(&self, is_silent: bool) {
        self.is_silent.store(is_silent, SeqCst);
    }
}

/// What is held back arrives late, as it does when TCP sends it again.
async fn pass_on(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, is_silent: Arc<AtomicBool>) {
    let mut buffer = [0; 4096];
    loop {
        let count = from.read(&mut buffer).await.unwrap_or(0);
        while is_silent.load(SeqCst) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        if count == 0 || to.write_all(&buffer[..count]).await.is_err() {
            return;
        }
    }
}
