use crate::{
    cli::prelude::*,
    engine::runs,
    inspect::{tree, why},
    model::{Message, MessageId, Relevance, Run, State, text},
    output::tree::{TreeRow, draw},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message tree 42", "qlane message tree 42 -o jsonl | jq 'select(.state == \"failed\")'"))]
pub struct Args {
    /// A message. The first of a schedule's run is drawn with all its steps
    #[arg(value_parser = super::parse_id, required_unless_present = "run")]
    id: Option<MessageId>,
    /// Draw this run of a schedule
    #[arg(long, value_name = "N", value_parser = super::parse_id, conflicts_with = "id")]
    run: Option<MessageId>,
    /// The most lines in each direction [default: 50 in a table, else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

fn standing(run: &Run) -> String {
    let Run { id, schedule, state, .. } = run;
    let summary = format!("Run {id} of schedule {schedule}: {state}, {}", plural(run.steps, "step"));
    match run.failed() {
        0 => format!("{summary}."),
        failed if run.relevance != Relevance::Current => {
            format!("{summary}, {failed} failed. A later run has succeeded.")
        }
        failed => format!("{summary}, {failed} failed.\nNext: once the cause is fixed, `qlane retry --run {id}`"),
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let id = args.id.or(args.run).unwrap_or_default();
    let limit = cx.out.limit(args.limit);
    let (tree, why, run) = cx.open()?.read(|tx| {
        args.run.map(|number| runs::get(tx, number)).transpose()?;
        // A run outlasts its first message.
        let message = if tx.find_run(id)?.is_some() { tx.find_message(id)? } else { Some(tx.message(id)?) };
        let number = message.as_ref().map_or(Some(id), Message::run_number);
        let why = message.map(|message| why::why(tx, &message)).transpose()?;
        let run = number.map(|number| runs::find(tx, number)).transpose()?.flatten();
        Ok((tree::tree(tx, id, number, limit)?, why, run))
    })?;
    if !cx.out.is_table() {
        return cx.out.list(&tree.nodes.iter().map(TreeRow::from).collect::<Vec<_>>(), "");
    }
    draw(&tree.nodes).iter().try_for_each(|line| cx.out.line(line))?;
    // The root of a long chain may lie beyond the limit, and must still be named.
    if let Some(why) = why.filter(|why| why.state == State::Waiting) {
        cx.out.line(format!("\nMessage {} {}.\nNext: {}", why.id, text::escape(&why.explanation), why.hint))?;
    }
    if let Some(run) = &run {
        cx.out.line(format!("\n{}", standing(run)))?;
    }
    cx.out.flush()?;
    if tree.is_cut {
        note("There is more; raise --limit to see it.");
    } else if tree.nodes.len() == 1 && run.is_none() {
        note(format!("Message {id} was given no --after, and nothing waits for it."));
    }
    Ok(())
}
