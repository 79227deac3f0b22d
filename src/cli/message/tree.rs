use crate::{
    cli::prelude::*,
    inspect::{tree, why},
    model::{MessageId, State, text},
    output::tree::{TreeRow, draw},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message tree 42", "qlane message tree 42 -o jsonl | jq 'select(.state == \"failed\")'"))]
pub struct Args {
    #[arg(value_parser = super::parse_id)]
    id: MessageId,
    /// The most lines in each direction [default: 50 in a table, else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let limit = cx.out.limit(args.limit);
    let (tree, why) = cx.open()?.read(|tx| {
        let message = tx.message(args.id)?;
        Ok((tree::tree(tx, &message, limit)?, why::why(tx, &message)?))
    })?;
    if !cx.out.is_table() {
        return cx.out.list(&tree.nodes.iter().map(TreeRow::from).collect::<Vec<_>>(), "");
    }
    draw(&tree.nodes).iter().try_for_each(|line| cx.out.line(line))?;
    // The root of a long chain may lie beyond the limit, and must still be named.
    if why.state == State::Waiting {
        cx.out.line(format!("\nMessage {} {}.\nNext: {}", why.id, text::escape(&why.explanation), why.hint))?;
    }
    cx.out.flush()?;
    if tree.is_cut {
        note("There is more; raise --limit to see it.");
    } else if tree.nodes.len() == 1 {
        note(format!("Message {} was given no --after, and nothing waits for it.", args.id));
    }
    Ok(())
}
