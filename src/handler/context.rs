//! What handlers need to know about the worker that runs them.

use std::{
    io,
    path::Path,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::transcript::Transcripts;
use crate::{
    model::{ConfigEntry, Delivery},
    store::Address,
    sys::{Handover, Presence},
};

/// What every handler of one worker shares.
pub struct HandlerContext {
    pub presence: Arc<Presence>,
    pub database: Address,
    /// Tells this database's messages from another's.
    pub(super) uid: String,
    pub(super) transcripts: Option<Arc<Transcripts>>,
    config: Mutex<Arc<[ConfigEntry]>>,
    login: OnceLock<Option<Handover>>,
}

impl HandlerContext {
    pub fn new(presence: Presence, database: Address, uid: String, transcripts: Option<Arc<Transcripts>>) -> Self {
        Self {
            presence: Arc::new(presence),
            database,
            uid,
            transcripts,
            config: Mutex::default(),
            login: OnceLock::new(),
        }
    }

    /// Where handlers find the store's login, if it needs one.
    pub(super) fn login(&self) -> io::Result<Option<&Path>> {
        if self.login.get().is_none() {
            // Of two threads that come at once, the second drops its copy.
            let _ = self.login.set(self.database.hand_over_login()?);
        }
        Ok(self.login.get().and_then(Option::as_ref).map(Handover::path))
    }

    pub fn set_config(&self, config: Arc<[ConfigEntry]>) {
        *self.config.lock().unwrap_or_else(PoisonError::into_inner) = config;
    }

    pub(super) fn config(&self) -> Arc<[ConfigEntry]> {
        Arc::clone(&self.config.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Names a message to the outside world: the same on every attempt, and different from any
    /// other message's even after a restore has set the ids back.
    pub(super) fn global_id(&self, delivery: &Delivery) -> String {
        format!("msg_{}_{}_{:x}", self.uid, delivery.message.id(), delivery.message.header.enqueued_at.0)
    }
}
