//! Which messages a listing or an operator's command is about.

use super::{MessageId, QueueId, State, Timestamp};

/// A message matches if it meets every condition that is set.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// `None` is every queue.
    pub queues: Option<Vec<QueueId>>,
    /// Empty is every state.
    pub states: Vec<State>,
    pub key: Option<String>,
    pub kind: Option<String>,
    pub package: Option<MessageId>,
    pub since: Option<Timestamp>,
    /// Text that the error contains, in any letter case.
    pub error: Option<String>,
}

impl Filter {
    /// The messages of a package that are in one of these states.
    pub fn of_package(number: MessageId, states: &[State]) -> Self {
        Self { package: Some(number), states: states.to_vec(), ..Self::default() }
    }

    pub fn in_queue(self, queue: QueueId) -> Self {
        Self { queues: Some(vec![queue]), ..self }
    }
    pub fn admits_state(&self, state: State) -> bool {
        self.states.is_empty() || self.states.contains(&state)
    }

    pub fn admits_queue(&self, queue: QueueId) -> bool {
        self.queues.as_ref().is_none_or(|queues| queues.contains(&queue))
    }

    /// Whether queue and state alone decide, so that the stored counts can answer for the messages.
    pub fn is_by_state_alone(&self) -> bool {
        let Self { queues: _, states: _, key, kind, package, since, error } = self;
        key.is_none() && kind.is_none() && package.is_none() && since.is_none() && error.is_none()
    }
}
