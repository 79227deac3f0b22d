use super::advice;
use crate::{
    catalog::queue,
    cli::{defining, on_demand, paths, prelude::*},
    engine::group_queues,
    intake::queues,
    model::Settings,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane queue set orders --max-threads 8",
    "qlane queue set orders --on-error continue      # releases its held lanes",
    "qlane queue set orders --unset rate --if-revision 7",
))]
pub struct Args {
    name: String,
    /// Fail with exit code 4 unless the queue is still at this revision
    #[arg(long, value_name = "N")]
    if_revision: Option<i64>,
    #[command(flatten)]
    change: Change,
}

// A change to queue settings, wherever they are kept.
#[derive(clap::Args)]
pub struct Change {
    /// Return these settings to their defaults
    #[arg(long, value_name = "SETTING", value_delimiter = ',')]
    pub unset: Vec<String>,
    #[command(flatten)]
    pub settings: Settings,
}

impl Change {
    pub fn is_empty(&self) -> bool {
        self.unset.is_empty() && self.settings == Settings::default()
    }

    /// Makes its paths absolute, and refuses a change that names nothing.
    pub fn prepare(&mut self, noun: &str) -> Result<()> {
        if self.is_empty() {
            return Err(Error::usage("no setting was named").hint(format!("see `qlane {noun} set --help`")));
        }
        paths::anchor(&mut self.settings)
    }
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    args.change.prepare("queue")?;
    let Change { settings, unset } = &args.change;
    let store = cx.open()?;
    let (saved, remarks) = store.write(Scope::All, |tx| {
        group_queues::create_if_awaited(tx, &args.name)?;
        let old = queues::ensure(tx, &args.name)?;
        let saved = queue::set(tx, &args.name, settings, unset, args.if_revision)?;
        let mut remarks = advice::moved_defaults(&old.settings, saved.definition.settings());
        remarks.extend(advice::departure_from_group(tx, &args.name, &old.settings)?);
        Ok((saved, remarks))
    })?;
    on_demand::start_all(&store);
    note(defining::outcome(&saved, &args.name, ""));
    remarks.iter().for_each(note);
    super::add::advise(saved.definition.settings(), settings);
    cx.out.for_scripts(|| super::row(&store, &args.name))
}
