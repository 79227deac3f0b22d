//! Opens a connection to a server.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::{AsyncMessage, Client, Config, NoTls, Notification};

use super::{errors, server::Server};
use crate::model::{Error, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

fn time_limit(patience: Option<Duration>) -> Duration {
    patience.map_or(CONNECT_TIMEOUT, |patience| patience.min(CONNECT_TIMEOUT))
}

/// It starts no thread: a connection makes progress only while its caller waits for it.
pub fn runtime() -> Result<Runtime> {
    let built = Builder::new_current_thread().enable_io().enable_time().build();
    built.map_err(|error| Error::system(format!("cannot set a connection up: {error}")))
}

/// `adjust` may change the settings for this one connection. `on_notification` gets what LISTEN brings.
pub fn connect(
    runtime: &Runtime,
    server: &Server,
    patience: Option<Duration>,
    adjust: impl FnOnce(&mut Config),
    on_notification: impl Fn(Notification) + Send + 'static,
) -> Result<Client> {
    let mut config = server.config.clone();
    if config.get_application_name().is_none() {
        config.application_name("qlane");
    }
    adjust(&mut config);
    let connecting = async { tokio::time::timeout(time_limit(patience), config.connect(NoTls)).await };
    let (client, mut connection) = match runtime.block_on(connecting) {
        Ok(connected) => connected.map_err(|error| errors::explain(&error, server))?,
        Err(_) => return Err(errors::unreachable(server, "it did not answer")),
    };
    runtime.spawn(async move {
        let mut messages = stream::poll_fn(|context| connection.poll_message(context));
        while let Some(Ok(message)) = messages.next().await {
            if let AsyncMessage::Notification(notification) = message {
                on_notification(notification);
            }
        }
    });
    Ok(client)
}

/// A connection whose session is its own, or `None` behind a pooler. A pooler refuses or drops a setting that comes
/// with the login, which is how it can be told from a server.
pub fn connect_directly(
    runtime: &Runtime,
    server: &Server,
    patience: Option<Duration>,
    on_notification: impl Fn(Notification) + Send + 'static,
) -> Result<Option<Client>> {
    let mark = |config: &mut Config| {
        config.options(format!("{} -c qlane.direct=on", config.get_options().unwrap_or_default()));
    };
    let client = match connect(runtime, server, patience, mark, on_notification) {
        Err(refused) if refused.message().contains("startup parameter") => return Ok(None),
        connected => connected?,
    };
    let asking = async {
        let question =
            client.query_typed("SELECT FROM current_setting('qlane.direct', true) mark WHERE mark = 'on'", &[]);
        tokio::time::timeout(time_limit(patience), question).await
    };
    match runtime.block_on(asking) {
        Ok(Ok(rows)) => Ok(if rows.is_empty() { None } else { Some(client) }),
        Ok(Err(error)) => Err(errors::explain(&error, server)),
        Err(_) => Err(errors::unreachable(server, "it did not answer")),
    }
}
