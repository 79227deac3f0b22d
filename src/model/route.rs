//! The fields that say where a message comes from and what it asks for.

use serde::{Deserialize, Serialize};

use super::{Result, text::check_field};

macro_rules! route {
    ($($(#[$meta:meta])* $field:ident),* $(,)?) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
        #[serde(default)]
        #[command(next_help_heading = "Routing")]
        pub struct Route {
            $($(#[$meta])*
            #[arg(long, value_name = "TEXT")]
            #[serde(skip_serializing_if = "Option::is_none")]
            pub $field: Option<String>,)*
        }

        impl Route {
            /// Every field by its JSON name.
            pub fn fields(&self) -> impl Iterator<Item = (&'static str, Option<&str>)> {
                [$((stringify!($field), self.$field.as_deref())),*].into_iter()
            }

            pub fn field_mut(&mut self, name: &str) -> Option<&mut Option<String>> {
                match name {
                    $(stringify!($field) => Some(&mut self.$field),)*
                    _ => None,
                }
            }
        }
    };
}

route! {
    /// Who asks
    actor,
    /// The company or tenant whose data it concerns
    #[serde(alias = "data-area")]
    data_area,
    /// The kind of thing it acts on
    class,
    /// What it does to that class
    action,
    /// Tells apart requests that share a generic class and action
    field1,
    /// Tells apart requests that also share --field1
    field2,
    /// The process it is a work unit of
    process,
    /// The integration it belongs to; with --type, picks an integration group
    integration,
}

impl Route {
    pub fn named(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.fields().filter_map(|(name, value)| Some((name, value?)))
    }

    /// The fields as flags and TOML name them.
    pub fn keys() -> Vec<String> {
        Self::default().fields().map(|(name, _)| super::key_of(name)).collect()
    }

    pub fn check(&self) -> Result<()> {
        self.named().try_for_each(|(name, value)| check_field(name, value))
    }

    /// Takes every field that `other` names.
    pub fn overlay(&mut self, other: &Self) {
        for (name, value) in other.named() {
            if let Some(field) = self.field_mut(name) {
                *field = Some(value.to_owned());
            }
        }
    }
}

/// A route as output has it: every field, with null for those not given.
#[derive(Clone, Debug, Default)]
pub struct RouteFields(pub Route);

impl Serialize for RouteFields {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.fields())
    }
}
