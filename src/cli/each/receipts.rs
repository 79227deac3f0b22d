//! Records whose output has been written, which `--resume` may therefore leave out.

use crate::{
    cli::prelude::*,
    engine::each,
    model::{MessageId, Queue},
    output::each::EachDisplay,
    store::Store,
    sys::TimeShare,
};

pub struct Receipts<'a> {
    store: &'a Store,
    queue: &'a Queue,
    unsaved: Vec<MessageId>,
    saving: TimeShare,
}

impl<'a> Receipts<'a> {
    pub fn new(store: &'a Store, queue: &'a Queue) -> Self {
        Self { store, queue, unsaved: Vec::new(), saving: TimeShare::default() }
    }

    /// A kill makes the records since the last save run again. Saving each at once would double the commits.
    pub fn save_now_and_then(&mut self, display: &mut EachDisplay) {
        if display.has_written_more() || !self.unsaved.is_empty() {
            let mut saving = self.saving;
            // The next save tries again, and the last one reports its error.
            let _ = saving.spend(|| self.save(display));
            self.saving = saving;
        }
    }

    pub fn save(&mut self, display: &mut EachDisplay) -> Result<()> {
        self.unsaved.extend(display.take_written()?);
        if !self.unsaved.is_empty() {
            self.store
                .write(Scope::queue(self.queue.id), |tx| each::note_written(tx, &self.queue.name, &self.unsaved))?;
            self.unsaved.clear();
        }
        Ok(())
    }
}
