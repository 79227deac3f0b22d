//! Holds the band and priority numbers that each schema spells out to the enums.

use super::TestStore;
use crate::{
    model::{Band, Delivery, Header, Message, Priority, Queue, Slot, Span, State},
    store::{Scope, Tx},
    sys::clock,
};

on_each_store!(clock::now(); the_views_name_each_band_and_priority_as_the_enums_do);

fn the_views_name_each_band_and_priority_as_the_enums_do(test: TestStore) {
    let now = clock::now();
    for (band, priority) in Band::ALL.into_iter().zip(Priority::ALL.iter().copied().cycle()) {
        let name = format!("{band:?}");
        let add = |tx: &Tx| {
            let queue = tx.add_queue(Queue { name: name.clone(), ..Queue::default() })?.id;
            let due = Some(now + Span::seconds(3600));
            let slot = Slot { queue, band, priority, due, id: tx.take_id(queue)?, ..Slot::default() };
            tx.insert(Delivery { message: Message { slot, header: Header::default() }, payload: Vec::new() })?;
            Ok(slot)
        };
        let slot = test.store.write(Scope::All, add).unwrap();
        let state = slot.state(now);

        let shown = test.sql(&format!("SELECT state, priority FROM v_messages WHERE id = {}", slot.id));
        assert_eq!(shown, format!("{state}|{priority}"));

        let expected = [
            ("pending", band.is_pending()),
            ("running", state == State::Running),
            ("failed", state == State::Failed),
            ("done", state == State::Done),
            ("cancelled", state == State::Cancelled),
            ("held_lanes", band == Band::Held),
        ];
        let columns = expected.map(|(column, _)| column).join(", ");
        let counts = expected.map(|(_, is_counted)| u8::from(is_counted).to_string()).join("|");
        let shown = test.sql(&format!("SELECT {columns} FROM v_queues WHERE name = '{name}'"));
        assert_eq!(shown, counts, "{columns} of {name}");
    }
}
