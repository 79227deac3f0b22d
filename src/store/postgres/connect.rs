//! Opens a connection to a server.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::{AsyncMessage, Client, Config, Notification};

use super::{errors, login, server::Server};
use crate::model::{Error, Result};

fn time_limit(server: &Server, timeout: Option<Duration>) -> Duration {
    timeout.map_or(server.connect_timeout, |timeout| timeout.min(server.connect_timeout))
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
    timeout: Option<Duration>,
    adjust: impl FnOnce(&mut Config),
    on_notification: impl Fn(Notification) + Send + 'static,
) -> Result<Client> {
    let mut config = server.config.clone();
    adjust(&mut config);
    let (client, mut connection) = runtime.block_on(login::log_in(server, &config, time_limit(server, timeout)))?;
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
    timeout: Option<Duration>,
    on_notification: impl Fn(Notification) + Send + 'static,
) -> Result<Option<Client>> {
    let mark = |config: &mut Config| {
        config.options(format!("{} -c qlane.direct=on", config.get_options().unwrap_or_default()));
    };
    let client = match connect(runtime, server, timeout, mark, on_notification) {
        Err(refused) if refused.message().contains("startup parameter") => return Ok(None),
        connected => connected?,
    };
    let asking = async {
        let question =
            client.query_typed("SELECT FROM current_setting('qlane.direct', true) mark WHERE mark = 'on'", &[]);
        tokio::time::timeout(time_limit(server, timeout), question).await
    };
    match runtime.block_on(asking) {
        Ok(Ok(rows)) => Ok(if rows.is_empty() { None } else { Some(client) }),
        Ok(Err(error)) => Err(errors::explain(&error, server)),
        Err(_) => Err(errors::unreachable(server, "it did not answer")),
    }
}
