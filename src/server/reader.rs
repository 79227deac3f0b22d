//! A thread with a connection to the store, which reads for the server's tasks.

use anyhow::Context;
use tokio::sync::{mpsc, oneshot};

use crate::{
    model::{Error, Result},
    store::{Address, Store, Tx},
};

type Request = Box<dyn FnOnce(&Store) + Send>;

pub struct Reader(mpsc::Sender<Request>);

/// Runs `work` on a new thread, with a connection of its own. It fails if that cannot be made.
pub fn spawn_with_store<T: Send + 'static>(
    address: &Address,
    work: impl FnOnce(Store) -> T + Send + 'static,
) -> Result<std::thread::JoinHandle<T>> {
    let store = Store::connect(address)?;
    // This also bounds how long a silent server can keep it waiting.
    store.tend_connection()?;
    Ok(std::thread::Builder::new().spawn(move || work(store)).context("cannot start a thread")?)
}

impl Reader {
    pub fn start(address: &Address) -> Result<Self> {
        let (sender, mut requests) = mpsc::channel::<Request>(1);
        spawn_with_store(address, move |store| {
            while let Some(request) = requests.blocking_recv() {
                request(&store);
            }
        })?;
        Ok(Self(sender))
    }

    pub async fn read<T: Send + 'static>(&self, work: impl Fn(&Tx) -> Result<T> + Send + 'static) -> Result<T> {
        let (sender, result) = oneshot::channel();
        let request = move |store: &Store| {
            // A connection that was closed while it was idle fails once.
            let _ = sender.send(store.read(&work).or_else(|_| store.read(&work)));
        };
        let _ = self.0.send(Box::new(request)).await;
        result.await.unwrap_or_else(|_| Err(Error::system("the reader stopped")))
    }
}
