//! Everything a producer can say about a message besides its payload.
//!
//! An option with a value is declared once, for its flag, its TOML key, its field in an envelope or the `inbox`, and
//! the JSON of a schedule.

use std::{convert::Infallible, str::FromStr};

use serde::{Deserialize, Serialize, ser::SerializeMap};

use super::{After, ChangeMark, Command, Priority, Route, ScheduleMark, Seconds, Span, Timestamp, is_default};

/// Each value is `field "name": Type = parser`. The fields after `..` take care of themselves.
macro_rules! options {
    (
        $(#[$about:meta])*
        $name:ident { $($(#[$meta:meta])* $field:ident $key:literal: $type:ty = $parse:expr;)* .. $($other:tt)* }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
        #[serde(default)]
        pub struct $name {
            $($(#[$meta])*
            #[arg(id = $key, long = $key, value_parser = $parse)]
            #[serde(rename = $key, skip_serializing_if = "is_default")]
            pub $field: Option<$type>,)*
            $($other)*
        }

        impl $name {
            const VALUES: &[&str] = &[$($key),*];

            fn overlay_values(&mut self, change: &Self) {
                $(if change.$field.is_some() {
                    self.$field.clone_from(&change.$field);
                })*
            }

            fn parse_value(&mut self, key: &str, text: &str) -> Option<Result<(), String>> {
                match key {
                    $($key => Some($parse(text).map(|value| self.$field = Some(value)).map_err(|error| error.to_string())),)*
                    _ => None,
                }
            }

            fn show_values<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
                $(<$type>::show(self.$field.as_ref(), &$key.replace('-', "_"), map)?;)*
                Ok(())
            }
        }
    };
}

const DEDUP: &str = "Duplicates";

options! {
    Options {
        /// The queue [default: by the routing rules]
        #[arg(short = 'q', value_name = "QUEUE")]
        queue "queue": String = text;
        /// Messages with the same key run in order, one at a time
        #[arg(short = 'k', value_name = "KEY", allow_negative_numbers = true)]
        key "key": String = text;
        /// What kind of message it is, for routing and for its handler
        #[arg(value_name = "TYPE")]
        kind "type": String = text;
        /// critical, high, normal or low; chooses between lanes, never inside one [default: normal]
        #[arg(value_name = "LEVEL")]
        priority "priority": Priority = Priority::from_str;
        /// End an attempt after this long, instead of the queue's limit
        #[arg(value_name = "D")]
        time_limit "time-limit": Span = Span::positive;
        /// Cancel it if it has not started after this long, instead of the queue's --expires
        #[arg(value_name = "D")]
        expires "expires": Span = Span::positive;
        /// Start no sooner than this long from now
        #[arg(value_name = "D", conflicts_with = "at")]
        delay "delay": Span = Span::from_str;
        ..
        /// Start no sooner than this: RFC 3339, or '2026-03-01 14:30' in the local zone
        #[arg(long, value_name = "TIME")]
        #[serde(skip)]
        pub at: Option<Timestamp>,
        #[command(flatten)]
        #[serde(flatten)]
        pub dedup: Dedup,
        #[command(flatten)]
        #[serde(flatten)]
        pub route: Route,
        #[arg(skip)]
        #[serde(skip_serializing_if = "is_default")]
        pub command: Option<Command>,
        /// No definition stores this, since ids mean nothing to a later message.
        #[arg(skip)]
        #[serde(skip)]
        pub after: After,
        /// Where a command goes if routing names no queue.
        #[arg(skip)]
        #[serde(skip)]
        pub default_queue: Option<String>,
        /// The run that it is a step of.
        #[arg(skip)]
        #[serde(skip)]
        pub schedule: Option<ScheduleMark>,
        /// The change that a publisher is telling an HTTP subscriber of.
        #[arg(skip)]
        #[serde(skip)]
        pub change: Option<ChangeMark>,
        /// It is a verified request, which does without a key that its payload lacks. Its dedup key gives way to the
        /// queue's `--dedup-by`.
        #[arg(skip)]
        #[serde(skip)]
        pub is_request: bool,
    }
}

// When a request is dropped in favour of an earlier message.
options! {
    Dedup {
        /// Add nothing while a message with this key has not started; print that one's id
        #[arg(value_name = "KEY", help_heading = DEDUP)]
        key "dedup": String = text;
        /// Also count any that was enqueued within this long
        #[arg(value_name = "D", help_heading = DEDUP)]
        within "dedup-for": Span = Span::from_str;
        /// Start this long after the latest request with the dedup key, and run that request
        #[arg(value_name = "D", help_heading = DEDUP)]
        debounce "debounce": Span = Span::positive;
        /// With --debounce, start no later than this after the first request
        #[arg(value_name = "D", help_heading = DEDUP)]
        debounce_max "debounce-max": Span = Span::positive;
        ..
        /// Take the dedup key from these JSON payload fields
        #[arg(long = "dedup-by", value_name = "FIELD,...", value_delimiter = ',', conflicts_with = "dedup", help_heading = DEDUP)]
        #[serde(rename = "dedup-by", skip_serializing_if = "is_default")]
        pub by: Vec<String>,
        /// Count a message that is running as a duplicate too
        #[arg(long = "dedup-running", help_heading = DEDUP)]
        #[serde(rename = "dedup-running", skip_serializing_if = "is_default")]
        pub running: bool,
    }
}

fn text(text: &str) -> Result<String, Infallible> {
    Ok(text.to_owned())
}

impl Dedup {
    pub fn has_key(&self) -> bool {
        self.key.is_some() || !self.by.is_empty()
    }
}

impl Options {
    /// The keys of the options that have a value.
    pub fn value_keys() -> impl Iterator<Item = &'static str> {
        Self::VALUES.iter().chain(Dedup::VALUES).copied()
    }

    /// Every key that a definition can give.
    pub fn keys() -> impl Iterator<Item = String> {
        Self::value_keys().chain(["dedup-by", "dedup-running", "command"]).map(str::to_owned).chain(Route::keys())
    }

    /// Sets one of [`Self::value_keys`]. `None` for any other key.
    pub fn parse(&mut self, key: &str, text: &str) -> Option<Result<(), String>> {
        self.parse_value(key, text).or_else(|| self.dedup.parse_value(key, text))
    }

    /// Takes every option that the flags in `change` name.
    pub fn overlay(&mut self, change: &Self) {
        self.overlay_values(change);
        self.at = change.at.or(self.at);
        if change.dedup.has_key() {
            (self.dedup.key, self.dedup.by) = (None, change.dedup.by.clone());
        }
        self.dedup.overlay_values(&change.dedup);
        self.dedup.running |= change.dedup.running;
        self.route.overlay(&change.route);
    }
}

/// Options as output has them: every one, with null for those not given.
#[derive(Clone, Debug, Default)]
pub struct OptionFields(pub Options);

impl Serialize for OptionFields {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.show_values(&mut map)?;
        self.0.dedup.show_values(&mut map)?;
        map.serialize_entry("dedup_running", &self.0.dedup.running)?;
        self.0.route.fields().try_for_each(|(name, value)| map.serialize_entry(name, &value))?;
        map.end()
    }
}

trait Shown: Serialize {
    fn show<M: SerializeMap>(value: Option<&Self>, name: &str, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry(name, &value)
    }
}

impl Shown for String {}

impl Shown for Priority {}

impl Shown for Span {
    fn show<M: SerializeMap>(value: Option<&Self>, name: &str, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry(&format!("{name}_seconds"), &value.copied().map(Seconds))
    }
}
