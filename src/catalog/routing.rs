//! Queues, groups and mappings, as the file has them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Definition, keys};
use crate::{
    engine::{groups, mappings, queues},
    input::anchor,
    intake::{self, routing},
    model::{DEFAULT_GROUP, Document, Group, Mapping, Owner, Priority, Result, Route, Settings, is_default},
    store::Tx,
};

/// Settings without what qlane keeps there for itself.
pub fn portable(settings: &Settings) -> Settings {
    let runs_in_dir = settings.exec.is_some() || settings.stream.is_some();
    let dir = settings.dir.clone().or(settings.set_in.clone().filter(|_| runs_in_dir));
    Settings { dir, set_in: None, sender: None, ..settings.clone() }
}

/// Checks settings that were just read, and puts them over the `defaults`.
pub fn settle(base: &Path, defaults: Settings, settings: &mut Settings) -> Result<()> {
    anchor::settings(base, settings)?;
    *settings = portable(&defaults.changed(settings, &[])?);
    Ok(())
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct QueueForm {
    name: String,
    #[serde(flatten)]
    settings: Settings,
}

/// The settings and owner that a queue has if nobody adds it. Such a queue is in the file only
/// where it differs from them.
fn implied(groups: &[Group], name: &str) -> Option<(Settings, Option<Owner>)> {
    let default_group =
        name.strip_suffix(&format!("-EO_{DEFAULT_GROUP}")).map(|integration| Group::new(integration, DEFAULT_GROUP));
    let group = groups.iter().find(|group| group.queue_name() == name).or(default_group.as_ref());
    let of_group = group.map(|group| (group.queue_settings(), Some(Owner::Group(group.name()))));
    intake::queues::built_in(name).map(|settings| (settings, None)).or(of_group)
}

impl Definition for QueueForm {
    const NOUN: &str = "queue";

    fn id(&self) -> String {
        self.name.clone()
    }

    fn keys() -> Vec<String> {
        keys(&["name"], Settings::names())
    }

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        let groups = tx.list::<Group>()?;
        let own = tx.queues()?.into_iter().filter(|queue| queue.service().is_none());
        let forms = own.map(|queue| Self { name: queue.name.clone(), settings: portable(&queue.settings) });
        Ok(forms
            .filter(|form| {
                implied(&groups, &form.name).is_none_or(|(settings, _)| portable(&settings) != form.settings)
            })
            .collect())
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        settle(base, intake::queues::built_in(&self.name).unwrap_or_default(), &mut self.settings)
    }

    fn release(&self, tx: &Tx) -> Result<()> {
        let queue = tx.queue_named(&self.name)?;
        queues::replace(tx, &queue, Settings { types: None, ..queue.settings.clone() }).map(drop)
    }

    fn follows(&self) -> Option<&str> {
        self.settings.to_queue.as_deref()
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        let (name, mut settings, implied) =
            (&self.name, self.settings.clone(), implied(&tx.cached::<Group>()?, &self.name));
        match &implied {
            Some((inherited, Some(_))) => settings.order = inherited.order,
            Some(_) => {}
            None => queues::check_own_name(name)?,
        }
        match tx.find_queue(name)? {
            Some(queue) if queue.service().is_some() => Err(intake::queues::name_is_taken(name)),
            Some(queue) => queues::replace(tx, &queue, settings).map(drop),
            None => queues::create(tx, name, settings, implied.and_then(|(_, owner)| owner)).map(drop),
        }
        .map(|()| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        let queue = tx.queue_named(&self.name)?;
        match implied(&tx.cached::<Group>()?, &self.name) {
            Some((settings, _)) => queues::replace(tx, &queue, settings).map(drop),
            None => queues::delete(tx, &queue, false)
                .map_err(|error| error.hint(format!("keep it in the file, or see `qlane queue delete {}`", self.name))),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupForm {
    name: String,
    integration: String,
    #[serde(flatten)]
    settings: Settings,
}

impl Definition for GroupForm {
    const NOUN: &str = Group::KIND;

    fn id(&self) -> String {
        Group::new(&self.integration, &self.name).name()
    }

    fn keys() -> Vec<String> {
        keys(&["name", "integration"], Settings::names())
    }

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        let groups =
            tx.list::<Group>()?.into_iter().filter(|group| group.name != DEFAULT_GROUP || !is_default(&group.settings));
        Ok(groups
            .map(|Group { integration, name, settings }| Self { name, integration, settings: portable(&settings) })
            .collect())
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        settle(base, Settings::default(), &mut self.settings)
    }

    fn release(&self, tx: &Tx) -> Result<()> {
        let mut group = tx.get::<Group>(&self.id())?;
        routing::set_types(
            tx,
            Some(&self.integration),
            &self.name,
            &group.settings.types.take().unwrap_or_default(),
            &[],
        )?;
        tx.save(&group)
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        match tx
            .find::<Group>(&self.id())?
            .or((self.name == DEFAULT_GROUP).then(|| Group::new(&self.integration, &self.name)))
        {
            Some(old) => groups::set(tx, &old, &self.settings, &Settings::names().collect::<Vec<_>>()),
            None => groups::add(tx, &self.integration, &self.name, &self.settings),
        }
        .map(|_| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        if self.name == DEFAULT_GROUP {
            return Self { settings: Settings::default(), ..self.clone() }.save(tx).map(drop);
        }
        let group = tx.get(&self.id())?;
        let queue = groups::queue_of(tx, &group)?;
        groups::delete(tx, &group)?;
        queue.map_or(Ok(()), |queue| queues::delete(tx, &queue, false))
    }
}

/// Without its id, which means nothing in another database.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct MappingForm {
    queue: String,
    #[serde(default, skip_serializing_if = "is_default")]
    priority: Option<Priority>,
    #[serde(default, skip_serializing_if = "is_default")]
    work_unit: bool,
    #[serde(flatten)]
    route: Route,
}

impl MappingForm {
    fn mapping(&self) -> Mapping {
        let Self { queue, priority, work_unit, route } = self.clone();
        Mapping { id: 0, queue, priority, work_unit, route }
    }
}

impl Definition for MappingForm {
    const NOUN: &str = Mapping::KIND;

    fn id(&self) -> String {
        format!("{}{}", if self.work_unit { "work-unit " } else { "" }, self.mapping().describe().to_lowercase())
    }

    fn keys() -> Vec<String> {
        keys(&["queue", "priority", "work-unit"], Route::keys())
    }

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        let form = |Mapping { queue, priority, work_unit, route, .. }| Self { queue, priority, work_unit, route };
        Ok(tx.list()?.into_iter().map(form).collect())
    }

    fn normalise(&mut self, _: &Path) -> Result<()> {
        self.work_unit |= self.route.process.is_some();
        self.mapping().check()
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        match tx.find(&self.mapping().name())? {
            Some(old) => mappings::replace(tx, &old, self.mapping()),
            None => mappings::add(tx, self.mapping()),
        }
        .map(|_| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        mappings::delete(tx, &tx.get(&self.mapping().name())?)
    }
}
