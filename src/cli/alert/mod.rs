mod add;
mod delete;
mod list;
mod set;
mod show;
mod test;

use crate::{
    cli::{paths, prelude::*},
    model::{Alert, Overdue, Seconds, Subject, Target, choice::choice},
    notice::alerts::{self, Breach},
    output::rows::TargetFields,
    store::Tx,
};

noun!(examples!(
    "qlane alert add backlog -q 'app_*' --pending 1000 --oldest 15m --email ops@example.com",
    "qlane alert test --email ops@example.com",
));

verbs! {
    /// Add an alert
    Add(add),
    /// List alerts, and whether each is firing
    List(list),
    /// Show one alert
    Show(show),
    /// Change an alert
    Set(set),
    /// Delete an alert
    Delete(delete),
    /// Send a test notice now
    Test(test),
}

// What `add` and `set` can say.
#[derive(clap::Args)]
struct Flags {
    /// The queue, or a quoted glob of queues, each of which is measured by itself
    #[arg(short, long, conflicts_with = "service")]
    queue: Option<String>,
    /// A service of the change pipeline
    #[arg(long, value_name = "NAME")]
    service: Option<String>,
    /// A schedule, or a quoted glob that also covers later ones; with --overdue
    #[arg(long, value_name = "NAME", conflicts_with_all = ["queue", "service"])]
    schedule: Option<String>,
    /// Fire with more than this many messages pending
    #[arg(long, value_name = "N")]
    pending: Option<u32>,
    /// Fire with more than this many messages failed
    #[arg(long, value_name = "N")]
    errors: Option<u32>,
    /// Fire when a message has been pending for longer than this
    #[arg(long, value_name = "D")]
    oldest: Option<Span>,
    /// Fire when the schedule has had no success for longer than this; `auto` is once two firings have fallen due
    #[arg(long, value_name = "D|auto")]
    overdue: Option<Overdue>,
    /// While it lasts, fire again no sooner than this [default: 10m]
    #[arg(long, value_name = "D", value_parser = Span::positive)]
    every: Option<Span>,
    #[command(flatten)]
    target: Target,
}

impl Flags {
    fn subject(&self) -> Option<Subject> {
        let queue = self.queue.clone().map(Subject::Queue);
        let service = self.service.clone().map(Subject::Service);
        let schedule = self.schedule.clone().map(Subject::Schedule);
        queue.or(service).or(schedule)
    }

    /// Changes what was named.
    fn apply_to(&self, old: Alert) -> Result<Alert> {
        let mut target = self.target.clone();
        paths::anchor_target(&mut target)?;
        Ok(Alert {
            subject: self.subject().unwrap_or(old.subject),
            name: old.name,
            pending: self.pending.or(old.pending),
            errors: self.errors.or(old.errors),
            oldest: self.oldest.or(old.oldest),
            overdue: self.overdue.or(old.overdue),
            every: self.every.unwrap_or(old.every),
            target: old.target.changed(target),
        })
    }
}

choice!(AlertStatus { Ok = "ok", Firing = "firing" });

#[derive(Default, Serialize)]
struct AlertRow {
    name: String,
    status: AlertStatus,
    queue: Option<String>,
    service: Option<String>,
    schedule: Option<String>,
    pending: Option<u32>,
    errors: Option<u32>,
    oldest_seconds: Option<Seconds>,
    overdue_seconds: Option<Seconds>,
    every_seconds: Seconds,
    #[serde(flatten)]
    target: TargetFields,
    /// What is over a threshold now.
    breaches: Vec<String>,
    /// As it was given, which may be `auto`.
    overdue: Option<Overdue>,
}

impl Row for AlertRow {
    const COLUMNS: &[&str] = &[
        "name",
        "status",
        "queue?",
        "service?",
        "schedule?",
        "pending?",
        "errors?",
        "oldest_seconds?",
        "overdue?",
        "target",
        "every_seconds?",
    ];
}

impl AlertRow {
    fn read(tx: &Tx, name: &str) -> Result<Self> {
        Ok(Self::new(&tx.get(name)?, &alerts::breaches(tx)?))
    }

    fn new(alert: &Alert, breaches: &[Breach]) -> Self {
        let own = breaches.iter().filter(|breach| breach.alert == alert.name);
        let breaches: Vec<_> = own.map(|breach| format!("{}: {}", breach.subject(), breach.what)).collect();
        let (queue, service) = alert.subject.parts();
        Self {
            name: alert.name.clone(),
            status: if breaches.is_empty() { AlertStatus::Ok } else { AlertStatus::Firing },
            queue,
            service,
            schedule: alert.subject.schedule().map(str::to_owned),
            pending: alert.pending,
            errors: alert.errors,
            oldest_seconds: alert.oldest.map(Seconds),
            overdue_seconds: alert.overdue.and_then(Overdue::span).map(Seconds),
            every_seconds: Seconds(alert.every),
            target: (&alert.target).into(),
            breaches,
            overdue: alert.overdue,
        }
    }
}
