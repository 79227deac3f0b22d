mod shutdown;
mod startup;
pub mod status;

noun!(examples!("qlane system shutdown --wait && ./upgrade.sh && qlane system startup"));

verbs! {
    /// Show the whole database at a glance
    Status(status),
    /// Start no more messages in any queue; enqueueing goes on
    Shutdown(shutdown),
    /// Undo a shutdown. Queues that were stopped stay stopped
    Startup(startup),
}
