mod ack;
pub mod adding;
pub mod cancel;
mod choosing;
mod count;
mod defer;
mod delete;
mod edit;
pub mod enqueue;
mod expand;
mod extend;
mod fail;
pub mod file_format;
mod filter;
pub mod list;
mod loading;
pub mod logs;
mod other_states;
pub mod program;
mod relay;
mod requeue;
pub mod retry;
pub mod show;
pub mod submit;
mod take;
mod tree;
pub mod wait;
pub mod why;

pub use adding::{AcceptedRow, MessageArgs, print_accepted, print_ids};

noun!(examples!(
    "qlane message enqueue -q orders --key 17 '{\"status\": \"paid\"}'",
    "qlane message list -q orders --state failed",
    "qlane message show 42",
));

verbs! {
    /// Add messages to a queue
    Enqueue(enqueue),
    /// Add a command to run
    Submit(submit),
    /// List messages, in id order
    List(list),
    /// Count messages
    Count(count),
    /// Show everything about one message
    Show(show),
    /// Print a message's output
    Logs(logs),
    /// Explain why a message is not running
    Why(why),
    /// Draw what a message waits for, and what waits for it
    Tree(tree),
    /// Run failed or scheduled messages now, in their old place
    Retry(retry),
    /// Give up on messages, and release what waits behind them
    Cancel(cancel),
    /// Correct a message's payload or priority
    Edit(edit),
    /// Put copies at the back of a queue, and cancel the originals
    Requeue(requeue),
    /// Remove messages that are not running
    Delete(delete),
    /// Wait for messages to finish
    Wait(wait),
    /// Claim the next message for a script
    Take(take),
    /// Report a taken message as done
    Ack(ack),
    /// Report a taken message as failed
    Fail(fail),
    /// Prolong the lease on a taken message
    Extend(extend),
    /// From a handler: run this message again later, as no failure
    Defer(defer),
}

fn parse_id(text: &str) -> Result<crate::model::MessageId, &'static str> {
    text.parse().map_err(|_| "a message's id is a number; find it with `qlane message list -q QUEUE`")
}
