//! Delivers each payload as a whole file, under a name that sorts in the order of the messages.

use std::path::Path;

use super::{batch::SharedBatch, context::HandlerContext};
use crate::{
    model::{Delivery, Outcome, PayloadKind, Verdict},
    sys::files,
};

pub fn write(context: &HandlerContext, batch: &SharedBatch, dir: &Path, delivery: &Delivery) -> Outcome {
    // A repeated delivery gets the same name, and so replaces the first.
    let extension = PayloadKind::of(&delivery.payload).extension();
    let path = dir.join(format!("{:016}-{:.8}.{extension}", delivery.message.id(), context.uid));
    match std::fs::create_dir_all(dir).and_then(|()| files::write_atomically(&path, &delivery.payload)) {
        Ok(()) => Outcome { stdout: path.display().to_string().into_bytes(), ..Verdict::Done.into() },
        Err(error) => batch.fail_or_give_up(format!("cannot write {}: {error}", path.display()), &error),
    }
}
