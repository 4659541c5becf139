//! Hints between nodes through LISTEN and NOTIFY. Any of them may be lost, so everything is also polled.

use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, mpsc};
use tokio_postgres::AsyncMessage;
use uuid::Uuid;

use super::connection::Connections;

/// A payload stops at 8,000 bytes.
const BATCH: usize = 120;
const BACKLOG: usize = 8_192;
const RECONNECT_PAUSE: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Notice {
    SessionChanged(Uuid),
    JobPosted,
    JobAnswered(Uuid),
    FeedGrew,
}

pub struct Notices {
    outgoing: mpsc::Sender<Notice>,
    incoming: broadcast::Sender<Notice>,
}

impl Notices {
    pub fn start(connections: &Connections) -> Self {
        let ((outgoing, unsent), incoming, node) =
            (mpsc::channel(BACKLOG), broadcast::Sender::new(BACKLOG), rand::random());
        tokio::spawn(send(connections.clone(), node, unsent));
        tokio::spawn(receive(connections.clone(), node, incoming.clone()));
        Self { outgoing, incoming }
    }

    pub fn announce(&self, notice: Notice) {
        // Lets the tests of a debug build lose every notice, as a node does that dies just after a commit.
        if !(cfg!(debug_assertions) && std::env::var_os("QIYUAN_TEST_LOSE_NOTICES").is_some()) {
            _ = self.outgoing.try_send(notice);
        }
    }

    /// This node's own changes to sessions are left out.
    pub fn subscribe(&self) -> broadcast::Receiver<Notice> {
        self.incoming.subscribe()
    }
}

/// Notifies in batches after the commits: NOTIFY takes a global lock, which inside them would serialise every move.
async fn send(connections: Connections, node: u64, mut unsent: mpsc::Receiver<Notice>) {
    let mut batch = Vec::new();
    while unsent.recv_many(&mut batch, BATCH).await > 0 {
        let payload = serde_json::json!([node, batch.drain(..).unique().collect_vec()]).to_string();
        _ = connections
            .query("SELECT pg_notify('qiyuan', $1), set_config('synchronous_commit', 'off', true)", &[&payload])
            .await;
    }
}

async fn receive(connections: Connections, node: u64, incoming: broadcast::Sender<Notice>) {
    loop {
        if let Err(error) = listen(&connections, node, &incoming).await {
            tracing::debug!(%error, "not listening to the other nodes");
        }
        tokio::time::sleep(RECONNECT_PAUSE).await;
    }
}

/// Ends when the pool gives up its connections, since the other nodes may then be on another host.
async fn listen(connections: &Connections, node: u64, incoming: &broadcast::Sender<Notice>) -> anyhow::Result<()> {
    let (client, mut connection) = connections.hosts().connect().await?;
    let retired = connections.hosts().generation();
    let messages = futures_util::stream::poll_fn(move |context| connection.poll_message(context)).boxed();
    let relay = messages.try_for_each(|message| {
        if let AsyncMessage::Notification(notification) = message {
            let (sender, notices): (u64, Vec<Notice>) =
                serde_json::from_str(notification.payload()).unwrap_or_default();
            let news =
                notices.into_iter().filter(|notice| sender != node || !matches!(notice, Notice::SessionChanged(_)));
            news.for_each(|notice| _ = incoming.send(notice));
        }
        std::future::ready(Ok(()))
    });
    let listening = async { tokio::try_join!(client.batch_execute("LISTEN qiyuan"), relay) };
    retired.run_until_cancelled(listening).await.transpose()?;
    Ok(())
}
