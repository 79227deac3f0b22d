use crate::{
    cli::{paths, prelude::*},
    handler,
    model::{Alert, Incident, IncidentKind, Notice, Target},
    notice::overdue,
    sys::clock,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane alert test --email ops@example.com", "qlane alert test backlog"))]
#[command(long_about = "Send a test notice now, without a worker. Exits 5 if it cannot be delivered.")]
pub struct Args {
    /// An alert whose target to try
    #[arg(conflicts_with = "target")]
    name: Option<String>,
    #[command(flatten)]
    target: Target,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    paths::anchor_target(&mut args.target)?;
    let (mut target, mut schedule, mut command) = (args.target, None, None);
    if let Some(name) = &args.name {
        let alert = store.read(|tx| tx.get::<Alert>(name))?;
        if let Some(name) = alert.subject.schedule() {
            schedule = Some(name.to_owned());
            command = store.read(|tx| overdue::command_of(tx, name))?;
        }
        target = alert.target;
    }
    target.check()?;
    let incident = Incident {
        kind: IncidentKind::Threshold,
        queue: "test".to_owned(),
        error: Some("this is only a test".to_owned()),
        schedule,
        command,
        count: 1,
        at: clock::now(),
        alert: Some(args.name.unwrap_or_else(|| "test".to_owned())),
        test: true,
        ..Incident::default()
    };
    let notice = Notice { incident, target };
    handler::send_now(&store, &notice)?;
    note(format!("Delivered a test notice: {}.", notice.target));
    Ok(())
}
