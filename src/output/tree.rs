//! What `message tree` shows: lines with branches for people, and rows for scripts.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Row, cell,
    terminal::{self, Stream},
};
use crate::{
    inspect::tree::{Content, Node, Relation},
    model::{Message, MessageId, Prerequisite, State, text},
};

/// Deeper levels are indented no further, so that a long chain stays on the screen.
const MAX_INDENT: usize = 8;

#[derive(Default, Serialize)]
pub struct TreeRow {
    relation: Relation,
    depth: usize,
    /// Null for a package.
    id: Option<MessageId>,
    package: Option<MessageId>,
    queue: Option<String>,
    /// Null for a package, and for a message that is gone.
    state: Option<State>,
    error: Option<String>,
    /// A package's members in each state.
    counts: Option<BTreeMap<State, i64>>,
}

impl Row for TreeRow {
    const COLUMNS: &[&str] = &["relation", "depth", "id", "package", "state"];

    fn write_id(&self, to: &mut dyn std::io::Write) -> std::io::Result<()> {
        self.id.map_or(Ok(()), |id| writeln!(to, "{id}"))
    }
}

impl From<&Node> for TreeRow {
    fn from(node: &Node) -> Self {
        let mut row = Self { relation: node.relation, depth: node.depth, ..Self::default() };
        match node.subject {
            Prerequisite::Message(id) => row.id = Some(id),
            Prerequisite::Package(number) => row.package = Some(number),
        }
        match &node.content {
            Content::Message(record) => {
                row.queue = Some(record.queue.clone());
                row.state = Some(record.state);
                row.error.clone_from(&record.error);
            }
            Content::Package(counts) => row.counts = Some(counts.clone()),
            Content::Gone => {}
        }
        row
    }
}

pub fn draw(nodes: &[Node]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut relation = Relation::Root;
    // For each level above the node, whether more branches follow there.
    let mut continues = Vec::new();
    for node in nodes {
        if node.relation != relation {
            relation = node.relation;
            let heading = match relation {
                Relation::Prerequisite => "waits for",
                Relation::Dependent | Relation::Root => "is awaited by",
                Relation::Step => "submitted",
            };
            lines.push(heading.to_owned());
        }
        let mut branch = String::new();
        if node.depth > 0 {
            continues.truncate(node.depth - 1);
            branch.extend(continues.iter().take(MAX_INDENT).map(|more| if *more { "│  " } else { "   " }));
            branch.push_str(if node.is_last { "└─ " } else { "├─ " });
            continues.push(!node.is_last);
        }
        let room = terminal::width().unwrap_or(160).saturating_sub(branch.chars().count());
        lines.push(branch + &describe(node, room));
    }
    lines
}

fn painted(state: State, words: &str) -> String {
    Stream::Out.paint(cell::tone("state", state.word()), words)
}

fn after_in_brief(message: &Message) -> String {
    let brief = |prerequisite| match prerequisite {
        Prerequisite::Message(id) => id.to_string(),
        package @ Prerequisite::Package(_) => package.to_string(),
    };
    let list = message.prerequisites().take(10).map(brief).collect::<Vec<_>>().join(", ");
    if list.is_empty() { list } else { format!(" after {}", text::shorten(&list, 24)) }
}

fn describe(node: &Node, room: usize) -> String {
    let repeat = if node.is_repeat { " (as above)" } else { "" };
    match &node.content {
        Content::Gone => format!("{} is gone{repeat}", node.subject),
        Content::Package(counts) => {
            let counts: Vec<_> =
                counts.iter().map(|(state, count)| painted(*state, &format!("{count} {state}"))).collect();
            format!("{}: {}{repeat}", node.subject, counts.join(", "))
        }
        Content::Message(record) => {
            let id = record.message.id();
            let is_always = record.message.header.after().is_some_and(|after| after.always);
            // The branches of a run show who submitted a step, and not what it waits for.
            let after = if node.relation == Relation::Step { after_in_brief(&record.message) } else { String::new() };
            let place = format!(" in {}{after}{}{repeat}: ", record.queue, if is_always { " (always)" } else { "" });
            let room = room.saturating_sub(format!("{id} {}{place}", record.state).len()).max(20);
            let detail = match &record.error {
                Some(error) => format!("{} ({error})", text::preview(&record.payload, room / 3)),
                None => text::preview(&record.payload, room),
            };
            let state = painted(record.state, record.state.word());
            format!("{id} {state}{place}{}", text::shorten(&text::escape(&detail), room))
        }
    }
}
