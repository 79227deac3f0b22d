//! Lists what a message waits for, what waits for it, and the steps of a run that it has submitted, as trees in the
//! order in which they are drawn.

use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::{
    model::{Filter, Identity, Message, MessageId, Prerequisite, Record, Result, State, choice::choice},
    store::{EdgePage, Tx},
};

const PAGE: usize = 2000;

choice!(Relation { Root = "self", Prerequisite = "prerequisite", Dependent = "dependent", Step = "step" });

pub enum Content {
    Message(Box<Record>),
    /// How many members are in each state.
    Package(BTreeMap<State, i64>),
    /// It was deleted or pruned.
    Gone,
}

pub struct Node {
    pub subject: Prerequisite,
    pub relation: Relation,
    /// 1 for those next to the root.
    pub depth: usize,
    /// No later node has the same parent.
    pub is_last: bool,
    /// It has been listed before, with all that lies beyond it.
    pub is_repeat: bool,
    pub content: Content,
}

pub struct Tree {
    pub nodes: Vec<Node>,
    /// Whether the limit left any out.
    pub is_cut: bool,
}

/// Lists up to `limit` nodes in each direction. `run` is the one that `root` is or was a step of.
pub fn tree(tx: &Tx, root: MessageId, run: Option<MessageId>, limit: usize) -> Result<Tree> {
    let subject = Prerequisite::Message(root);
    let content = content(tx, subject)?;
    let root = Node { subject, relation: Relation::Root, depth: 0, is_last: true, is_repeat: false, content };
    let mut tree = Tree { nodes: vec![root], is_cut: false };
    tree.grow(tx, subject, Relation::Prerequisite, limit, |of| prerequisites(tx, of))?;
    tree.grow(tx, subject, Relation::Dependent, limit, |of| dependents(tx, of))?;
    if let Some(run) = run {
        let submitted = submitted_in(tx, run)?;
        tree.grow(tx, subject, Relation::Step, limit, |of| Ok(submitted.get(&of).cloned().unwrap_or_default()))?;
    }
    Ok(tree)
}

impl Tree {
    fn grow(
        &mut self,
        tx: &Tx,
        root: Prerequisite,
        relation: Relation,
        limit: usize,
        neighbours: impl Fn(Prerequisite) -> Result<Vec<Prerequisite>>,
    ) -> Result<()> {
        let mut seen = HashSet::default();
        let mut path = vec![neighbours(root)?.into_iter()];
        let mut count = 0;
        while let Some(siblings) = path.last_mut() {
            let Some(subject) = siblings.next() else {
                path.pop();
                continue;
            };
            if count == limit {
                self.is_cut = true;
                break;
            }
            count += 1;
            let is_last = siblings.len() == 0;
            let is_repeat = !seen.insert(subject);
            let content = content(tx, subject)?;
            self.nodes.push(Node { subject, relation, depth: path.len(), is_last, is_repeat, content });
            if !is_repeat {
                path.push(neighbours(subject)?.into_iter());
            }
        }
        Ok(())
    }
}

fn content(tx: &Tx, subject: Prerequisite) -> Result<Content> {
    match subject {
        Prerequisite::Message(id) => match tx.find_message(id)? {
            Some(message) => Ok(Content::Message(Box::new(tx.record_without_result(message)?))),
            None => Ok(Content::Gone),
        },
        Prerequisite::Package(number) => {
            let mut counts = BTreeMap::new();
            let count = |member: &Message| *counts.entry(member.slot.state(tx.now)).or_default() += 1;
            tx.each_match(&Filter::of_package(number, &[]), count)?;
            Ok(if counts.is_empty() { Content::Gone } else { Content::Package(counts) })
        }
    }
}

/// What each step of a run has submitted. A package stands for its members, and the first step for those that are gone.
fn submitted_in(tx: &Tx, run: MessageId) -> Result<BTreeMap<Prerequisite, Vec<Prerequisite>>> {
    let first = Prerequisite::Message(run);
    let mut shown_as = BTreeMap::from([(run, first)]);
    let mut submitted = BTreeMap::<_, Vec<_>>::new();
    let mut packages = HashSet::default();
    tx.each_match(&Filter::of_run(run, &[]), |step| {
        let subject = step.header.package.map_or(Prerequisite::Message(step.id()), Prerequisite::Package);
        if step.id() != run && step.header.package.is_none_or(|number| packages.insert(number)) {
            let parent = step.header.schedule().and_then(|mark| shown_as.get(&mark.parent?));
            submitted.entry(parent.copied().unwrap_or(first)).or_default().push(subject);
        }
        shown_as.insert(step.id(), subject);
    })?;
    Ok(submitted)
}

/// A package's first member stands for all, since they were added with the same options.
fn prerequisites(tx: &Tx, of: Prerequisite) -> Result<Vec<Prerequisite>> {
    let message = match of {
        Prerequisite::Message(id) => tx.find_message(id)?,
        Prerequisite::Package(number) => tx.first_match(&Filter::of_package(number, &[]))?,
    };
    Ok(message.iter().flat_map(Message::prerequisites).collect())
}

/// Several members of one package are given as that package.
fn dependents(tx: &Tx, of: Prerequisite) -> Result<Vec<Prerequisite>> {
    let from = match of {
        Prerequisite::Message(id) => {
            Identity::as_prerequisites(&Vec::from_iter(tx.find_message(id)?.iter().map(Identity::from)))
        }
        package => vec![package],
    };
    // For each package, or each message that has none, its first dependent and the number of them.
    let mut groups = BTreeMap::<MessageId, (MessageId, usize)>::new();
    for open in [true, false] {
        let mut page = EdgePage { from: &from, open, after: None, limit: PAGE };
        loop {
            let edges = tx.edges(page)?;
            let Some(last) = edges.last() else { break };
            page.after = Some(*last);
            for dependent in tx.find_messages(&edges.iter().map(|edge| edge.dependent).collect::<Vec<_>>())? {
                let id = dependent.id();
                let (first, count) = groups.entry(dependent.header.package.unwrap_or(id)).or_insert((id, 1));
                *count += usize::from(*first != id);
            }
        }
    }
    let subject = |(number, (first, count))| {
        if count > 1 { Prerequisite::Package(number) } else { Prerequisite::Message(first) }
    };
    Ok(groups.into_iter().map(subject).collect())
}
