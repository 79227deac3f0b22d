use std::collections::HashMap;

use proptest::{option, prelude::*, sample::select};

use super::*;

fn route() -> impl Strategy<Value = Route> {
    let field = |chance| option::weighted(chance, select(&["a", "A", "é", "É"][..]).prop_map(String::from));
    (field(0.5), field(0.5), field(0.7), field(0.7), field(0.5), field(0.4), field(0.2)).prop_map(
        |(actor, data_area, class, action, field1, field2, process)| Route {
            actor,
            data_area,
            class,
            action,
            field1,
            field2,
            process,
            integration: None,
        },
    )
}

/// The rule as the manual words it: naming an earlier field beats naming any number of later ones.
fn brute_force<'a>(mappings: impl Iterator<Item = &'a Mapping>, message: &Route) -> Vec<i64> {
    let mut matching: Vec<_> = mappings
        .filter(|mapping| mapping.work_unit == message.process.is_some())
        .filter(|mapping| {
            let same = |wanted: &str, given: &str| wanted.to_lowercase() == given.to_lowercase();
            let mut pairs = mapping.route.fields().zip(message.fields());
            pairs.all(|((_, wanted), (_, given))| wanted.is_none_or(|wanted| given.is_some_and(|g| same(wanted, g))))
        })
        .collect();
    matching.sort_by_key(|mapping| mapping.route.fields().map(|(_, value)| value.is_none()).collect::<Vec<_>>());
    matching.iter().map(|mapping| mapping.id).collect()
}

proptest! {
    #![proptest_config(crate::model::seeded(200))]

    #[test]
    fn lookups_agree_with_trying_every_mapping(
        rules in proptest::collection::vec((route(), proptest::bool::weighted(0.2)), 0..150),
        messages in proptest::collection::vec(route(), 10),
    ) {
        let stored: HashMap<_, _> = rules
            .into_iter()
            .zip(1..)
            .map(|((route, work_unit), id)| {
                Mapping { id, queue: "q".into(), priority: None, work_unit: work_unit || route.process.is_some(), route }
            })
            .filter(|mapping| mapping.check_fields().is_ok())
            .map(|mapping| (mapping.name(), mapping))
            .collect();
        for message in messages {
            let found: Vec<_> = Mapping::candidates(&message).filter_map(|name| Some(stored.get(&name)?.id)).collect();
            prop_assert_eq!(found, brute_force(stored.values(), &message));
        }
    }
}
