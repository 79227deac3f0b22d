//! Delivers each payload as a whole file, under a name that sorts in the order of the messages.

use std::path::Path;

use super::context::HandlerContext;
use crate::{
    model::{Delivery, Outcome, PayloadKind, Verdict},
    sys::files,
};

pub fn write(context: &HandlerContext, dir: &Path, delivery: &Delivery) -> Outcome {
    // A repeated delivery gets the same name, and so replaces the first.
    let extension = PayloadKind::of(&delivery.payload).extension();
    let path = dir.join(format!("{:016}-{:.8}.{extension}", delivery.message.id(), context.uid));
    match std::fs::create_dir_all(dir).and_then(|()| files::write_atomically(&path, &delivery.payload)) {
        Ok(()) => Outcome { stdout: path.display().to_string().into_bytes(), ..Verdict::Done.into() },
        Err(error) => Verdict::failed(format!("cannot write {}: {error}", path.display())).into(),
    }
}
