use crate::{
    catalog,
    cli::{paths, prelude::*},
    inspect::{selection::Selection, wait},
    model::{Incident, IncidentKind, Subject, Target, Watch, text},
    output::rows::WatchRow,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane queue watch orders --email ops@example.com",
    "qlane queue watch 'app_*' --webhook https://example.com/hook --on error,hold,recovered",
    "qlane queue watch --list",
    "qlane queue watch orders      # no target: follow its events here",
))]
pub struct Args {
    /// Names, or quoted globs, which also cover queues that are added later
    #[arg(value_name = "QUEUE")]
    patterns: Vec<String>,
    /// List the watches
    #[arg(long, conflicts_with_all = ["target", "on", "every"])]
    list: bool,
    #[command(flatten)]
    flags: Flags,
}

// What a watch says, whatever it is about.
#[derive(clap::Args)]
pub struct Flags {
    /// error, hold, retry, recovered or empty [default: error,hold; all when following]
    #[arg(long, value_name = "EVENT,...", value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    on: Vec<IncidentKind>,
    /// Further events within this long become one notice with a count [default: 1m]
    #[arg(long, value_name = "D")]
    every: Option<Span>,
    #[command(flatten)]
    target: Target,
}

impl Row for Incident {
    const COLUMNS: &[&str] = &["at", "queue", "event", "message_id?", "key?", "alert?", "error?"];
    const ID: &str = "queue";
}

impl Flags {
    pub fn save(mut self, cx: &mut Context, subjects: Vec<Subject>) -> Result<()> {
        paths::anchor_target(&mut self.target)?;
        let on = if self.on.is_empty() { Watch::default_on() } else { self.on };
        let every = self.every.unwrap_or_else(Watch::default_every);
        let new: Vec<_> = subjects
            .into_iter()
            .map(|subject| Watch { subject, target: self.target.clone(), on: on.clone(), every, tag: None })
            .collect();
        let changed: Vec<_> = cx
            .open()?
            .write(Scope::All, |tx| new.iter().map(|watch| Ok(catalog::put(tx, watch.clone())?.changed)).collect())?;
        for (watch, changed) in new.iter().zip(changed) {
            let on = watch.on.iter().map(|kind| kind.word()).collect::<Vec<_>>().join(", ");
            note(format!(
                "{} {} for {on}: {}.",
                if changed { "Watching" } else { "Already watching" },
                watch.subject,
                watch.target
            ));
        }
        if cx.out.is_table() { Ok(()) } else { cx.out.list(&new.iter().map(WatchRow::from).collect::<Vec<_>>(), "") }
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    if args.flags.target.is_given() {
        if args.patterns.is_empty() {
            return Err(Error::usage("which queues should be watched?").hint("name them, or give '*' for all"));
        }
        return args.flags.save(cx, args.patterns.into_iter().map(Subject::Queue).collect());
    }
    if args.flags.every.is_some() {
        return Err(
            Error::usage("--every is for a watch with a target").hint("give --email, --webhook or --notify-exec")
        );
    }
    let store = cx.open()?;
    let (queues, mut all, end) = store.read(|tx| {
        Ok((Selection::named(&args.patterns).queues(tx)?, tx.list::<Watch>()?, tx.log_end::<Incident>()?))
    })?;
    if args.list {
        // A glob is listed by its own name too, since it may cover no queue yet.
        let is_named = |watch: &Watch| args.patterns.iter().any(|name| watch.subject == Subject::Queue(name.clone()));
        all.retain(|watch| {
            args.patterns.is_empty() || is_named(watch) || queues.iter().any(|queue| watch.subject.covers(queue))
        });
        return cx
            .out
            .list(&all.iter().map(WatchRow::from).collect::<Vec<_>>(), "No watches. See `qlane queue watch --help`.");
    }
    note("Following events; Ctrl-C ends it.");
    let on = &args.flags.on;
    wait::follow_trail(&store, end, |mut incidents: Vec<Incident>| {
        incidents.retain(|incident| {
            args.patterns.is_empty() || args.patterns.iter().any(|pattern| text::matches(pattern, &incident.queue))
        });
        incidents.retain(|incident| on.is_empty() || incident.reported_as(on).is_some());
        cx.out.follow(&incidents)
    })
}
