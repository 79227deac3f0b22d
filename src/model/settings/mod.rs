//! Every queue setting, declared once: its flag, its help, its TOML key and its JSON field.
//!
//! A `Settings` holds only what someone chose. The same type therefore describes a queue, a change
//! to one, and what a group passes on; `rules` supplies the defaults.

mod handler;
mod rules;
mod values;

pub use handler::Handler;
use serde::{Deserialize, Serialize, ser::SerializeMap};
pub use values::*;

use super::{Host, OutputLimit, Rate, Scheme, Seconds, Span, YesNo, secret};

macro_rules! settings {
    ($($(#[$meta:meta])* $field:ident: $type:ty => $json:literal = $effective:expr;)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
        #[serde(default, rename_all = "kebab-case")]
        pub struct Settings {
            $($(#[$meta])*
            #[serde(skip_serializing_if = "Option::is_none")]
            pub $field: Option<$type>,)*
            /// Where the handler was set, which is the default for `dir`.
            #[arg(skip)]
            #[serde(skip_serializing_if = "Option::is_none")]
            pub set_in: Option<String>,
            /// Set on a subscriber's queue, for which it supplies some defaults.
            #[arg(skip)]
            #[serde(skip_serializing_if = "Option::is_none")]
            pub sender: Option<super::Sender>,
        }

        impl Settings {
            const FIELDS: &[&str] = &[$(stringify!($field)),*];

            fn overlay(&mut self, change: &Self) {
                $(if change.$field.is_some() {
                    self.$field.clone_from(&change.$field);
                })*
            }

            /// The names of the settings in which the two differ.
            pub fn differences(&self, other: &Self) -> Vec<String> {
                let differs = [$(self.$field != other.$field),*];
                Self::names().zip(differs).filter(|(_, differs)| *differs).map(|(name, _)| name).collect()
            }

            fn clear(&mut self, field: &str) -> bool {
                match field {
                    $(stringify!($field) => self.$field = None,)*
                    _ => return false,
                }
                true
            }
        }

        impl Serialize for Effective {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                fn read<'a, T>(settings: &'a Settings, value: impl Fn(&'a Settings) -> T) -> T {
                    value(settings)
                }
                let mut map = serializer.serialize_map(None)?;
                $(map.serialize_entry($json, &read(&self.0, $effective))?;)*
                map.end()
            }
        }
    };
}

/// Settings as output has them: all of them, with the defaults filled in.
#[derive(Clone, Debug, Default)]
pub struct Effective(pub Settings);

const HANDLER: &str = "Handler";
const HTTP: &str = "HTTP handler";
const INTAKE: &str = "Messages in";
const ORDER: &str = "Order and errors";
const PACE: &str = "Pace";
const ABOUT: &str = "Description";

settings! {
    /// Run this shell command for each message, with the payload on stdin
    #[arg(long, value_name = "CMD", group = "handler", help_heading = HANDLER)]
    exec: String => "exec" = |s| &s.exec;

    /// Run the commands that `qlane submit` adds
    #[arg(long, num_args = 0, default_missing_value = "true", group = "handler", help_heading = HANDLER)]
    commands: bool => "commands" = |s| s.handler() == Handler::Commands;

    /// Keep this command running, and send it a JSON line for each message
    #[arg(long, value_name = "CMD", group = "handler", help_heading = HANDLER)]
    stream: String => "stream" = |s| &s.stream;

    /// POST each payload to this URL
    #[arg(long, value_name = "URL", group = "handler", help_heading = HANDLER)]
    http: String => "http" = |s| s.http.as_deref().map(secret::hide_token_in);

    /// Leave messages for scripts to `qlane message take`
    #[arg(long, num_args = 0, default_missing_value = "true", group = "handler", help_heading = HANDLER)]
    pull: bool => "pull" = |s| s.handler() == Handler::Pull;

    /// Mail each payload to this address
    #[arg(long, value_name = "ADDR", group = "handler", help_heading = HANDLER)]
    email: String => "email" = |s| &s.email;

    /// Write each payload to a file of its own in this directory
    #[arg(long, value_name = "PATH", group = "handler", help_heading = HANDLER)]
    to_dir: String => "to_dir" = |s| &s.to_dir;

    /// Pass each message on to this queue
    #[arg(long, value_name = "QUEUE", group = "handler", help_heading = HANDLER)]
    to_queue: String => "to_queue" = |s| &s.to_queue;

    /// The handler's working directory [default: where the handler was set]
    #[arg(long, value_name = "PATH", help_heading = HANDLER)]
    dir: String => "dir" = |s| s.dir();

    /// On PostgreSQL, whose workers serve it [default: any; this host for --commands and --to-dir]
    #[arg(long, value_name = "NAME|any", help_heading = HANDLER, hide_short_help = true)]
    host: Host => "host" = |s| s.host.as_ref().unwrap_or(&Host::Any);

    /// End an attempt after this long, as a failure [default: none; 30s for --http and --email]
    #[arg(long, value_name = "D", value_parser = Span::positive, help_heading = HANDLER)]
    time_limit: Span => "time_limit_seconds" = |s| s.time_limit().map(Seconds);

    /// The method of requests [default: POST]
    #[arg(long, ignore_case = true, help_heading = HTTP, hide_short_help = true)]
    method: Method => "method" = |s| s.http.as_ref().map(|_| s.method.unwrap_or_default());
    /// Add this to the URL, with {key}, {type}, {id} and a subscriber's {key.COLUMN} filled in
    #[arg(long, value_name = "TEMPLATE", help_heading = HTTP, hide_short_help = true)]
    http_path: String => "http_path" = |s| &s.http_path;
    /// Sign requests with the Standard Webhooks secret in this file
    #[arg(long, value_name = "FILE", help_heading = HTTP, hide_short_help = true)]
    secret_file: String => "secret_file" = |s| &s.secret_file;

    /// Send this header; repeatable. Its value is stored, and shown as ***
    #[arg(long, value_name = "NAME: VALUE", help_heading = HTTP, hide_short_help = true)]
    header: Vec<String> => "headers" = |s| s.header.iter().flatten().map(|line| secret::hide_header(line)).collect::<Vec<_>>();

    /// Send the headers in this file, one a line
    #[arg(long, value_name = "FILE", help_heading = HTTP, hide_short_help = true)]
    header_file: String => "header_file" = |s| &s.header_file;

    /// The Content-Type of requests [default: by the payload]
    #[arg(long, value_name = "TYPE", help_heading = HTTP, hide_short_help = true)]
    content_type: String => "content_type" = |s| &s.content_type;

    /// Trust the PEM certificates in this file, beside the system's
    #[arg(long, value_name = "FILE", help_heading = HTTP, hide_short_help = true)]
    ca_file: String => "ca_file" = |s| &s.ca_file;

    /// key: a lane per key; strict (EOIO): one lane; none (EO): no order [default: key]
    #[arg(long, ignore_case = true, hide_possible_values = true, help_heading = ORDER)]
    order: Order => "order" = |s| s.order();

    /// Take the key from these JSON fields or XML elements; a.b nests
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', help_heading = ORDER)]
    partition_by: Vec<String> => "partition_by" = |s| s.partition_by();

    /// A payload without those fields is refused, or has no key [default: refuse]
    #[arg(long, value_name = "refuse|none", ignore_case = true, hide_possible_values = true, help_heading = ORDER)]
    missing_key: MissingKey => "missing_key" = |s| s.missing_key();

    /// Receive the messages of these types
    #[arg(long, value_name = "TYPE,...", value_delimiter = ',', help_heading = ORDER)]
    types: Vec<String> => "types" = |s| s.types();

    /// hold: a failure blocks its lane; continue: it is set aside; pause: the whole queue
    /// sleeps, then tries it again [default: hold]
    #[arg(long, value_name = "MODE", ignore_case = true, hide_possible_values = true, help_heading = ORDER)]
    on_error: OnError => "on_error" = |s| s.on_error();

    /// wait: while the destination is away, send only probes, and fail nothing [default: wait for --http and
    /// --email, unless retries are limited; otherwise fail]
    #[arg(long, value_name = "wait|fail", ignore_case = true, hide_possible_values = true, help_heading = ORDER)]
    on_outage: OnOutage => "on_outage" = |s| s.on_outage();

    /// none, interval or backoff [default: none; backoff with --http or --max-attempts, and for
    /// subscribers]
    #[arg(long, value_name = "POLICY", ignore_case = true, hide_possible_values = true, help_heading = ORDER)]
    retry: Retry => "retry" = |s| s.retry();

    /// The wait before a retry; backoff doubles it each time [default: 15m; 1s for backoff]
    #[arg(long, value_name = "D", help_heading = ORDER)]
    retry_interval: Span => "retry_interval_seconds" = |s| Seconds(s.retry_interval());

    /// The longest wait that backoff reaches [default: 15m]
    #[arg(long, value_name = "D", help_heading = ORDER)]
    retry_max_interval: Span => "retry_max_interval_seconds" = |s| Seconds(s.retry_max_interval());

    /// No retry falls due later than this after the first failure [default: 1h; none with
    /// --max-attempts]
    #[arg(long, value_name = "D", help_heading = ORDER)]
    retry_expiry: Span => "retry_expiry_seconds" = |s| s.retry_expiry().map(Seconds);

    /// Give up after this many tries, counting the first
    #[arg(long, value_name = "N", help_heading = ORDER)]
    max_attempts: u32 => "max_attempts" = |s| s.max_attempts;

    /// high, medium or low: a free thread goes to the highest queue with work [default: medium]
    #[arg(long, value_name = "LEVEL", ignore_case = true, hide_possible_values = true, help_heading = PACE)]
    priority: QueuePriority => "priority" = |s| s.priority();

    /// The most threads that serve it at once, across all workers [default: 1]
    #[arg(long, value_name = "N", help_heading = PACE)]
    max_threads: u32 => "max_threads" = |s| s.max_threads();

    /// Messages that a thread claims at once; auto takes about 100ms of work [default: auto]
    #[arg(long, value_name = "N|auto", help_heading = PACE)]
    batch: BatchSize => "batch" = |s| s.batch();

    /// With --stream, how many messages of one lane a batch may hold [default: 1]
    #[arg(long, value_name = "N", help_heading = PACE)]
    lane_batch: u32 => "lane_batch" = |s| s.lane_batch();

    /// Once it is empty, look again only after this long [default: 0, wake at once]
    #[arg(long, value_name = "D", help_heading = PACE)]
    sleep: Span => "sleep_seconds" = |s| Seconds(s.sleep());

    /// Start at most N messages in D, evenly spaced, across all workers
    #[arg(long, value_name = "N/D", help_heading = PACE)]
    rate: Rate => "rate" = |s| s.rate;

    /// The same for each lane by itself; other lanes do not wait
    #[arg(long, value_name = "N/D", help_heading = PACE)]
    key_rate: Rate => "key_rate" = |s| s.key_rate;
    /// Cancel a message that has not started this long after it was enqueued
    #[arg(long, value_name = "D", value_parser = Span::positive, help_heading = PACE)]
    expires: Span => "expires_seconds" = |s| s.expires.map(Seconds);
    /// How long finished messages stay [default: 7d]
    #[arg(long, value_name = "D", help_heading = PACE)]
    keep: Span => "keep_seconds" = |s| Seconds(s.keep());

    /// An inactive queue refuses messages and is not processed [default: yes]
    #[arg(long, value_name = "yes|no", ignore_case = true, hide_possible_values = true, help_heading = PACE)]
    active: YesNo => "active" = |s| s.is_active();

    /// What it is for
    #[arg(long, value_name = "TEXT", help_heading = ABOUT, hide_short_help = true)]
    description: String => "description" = |s| &s.description;

    /// Read the description from the config entry literal.KEY
    #[arg(long, value_name = "KEY", help_heading = ABOUT, hide_short_help = true)]
    description_key: String => "description_key" = |s| &s.description_key;

    /// Where it is documented
    #[arg(long, value_name = "URL", help_heading = ABOUT, hide_short_help = true)]
    docs: String => "docs" = |s| &s.docs;

    /// Who provides it
    #[arg(long, ignore_case = true, help_heading = ABOUT, hide_short_help = true)]
    provider: Provider => "provider" = |s| s.provider;

    /// Its place in lists, before its name [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = ABOUT, hide_short_help = true)]
    sort: i32 => "sort" = |s| s.sort();

    /// An attribute to select it by; repeatable. NAME= removes one
    #[arg(long, value_name = "NAME=VALUE", help_heading = ABOUT, hide_short_help = true)]
    attr: Vec<Pair> => "attributes" = |s| Pair::map(s.attributes());

    /// Any JSON, for your own use
    #[arg(long, value_name = "JSON", help_heading = ABOUT, hide_short_help = true)]
    extra: JsonText => "extra" = |s| s.extra.as_ref().and_then(JsonText::raw);

    /// How much of an attempt's stdout is kept, and of its stderr [default: 1MiB; 64MiB for --commands]
    #[arg(long, value_name = "SIZE", help_heading = HANDLER, hide_short_help = true)]
    max_output: OutputLimit => "max_output_bytes" = |s| s.max_output().bytes();

    /// Whose variables and umask a submitted command gets [default: submitter in a file that only its owner can read;
    /// otherwise worker]
    #[arg(long, value_name = "submitter|worker", ignore_case = true, hide_possible_values = true, help_heading = HANDLER, hide_short_help = true)]
    environment: EnvironmentOf => "environment" = |s| s.environment;

    /// Start a worker when it has work and none [default: no; yes for `jobs` in the default file]
    #[arg(long, value_name = "yes|no", ignore_case = true, hide_possible_values = true, help_heading = HANDLER, hide_short_help = true)]
    auto_start: YesNo => "auto_start" = |s| s.auto_starts();

    /// Take requests from `qlane serve`: github, gitlab, stripe, shopify, slack, standard or token
    #[arg(long, value_name = "SCHEME", ignore_case = true, hide_possible_values = true, help_heading = INTAKE)]
    accept: Scheme => "accept" = |s| s.accept;

    /// The secrets that those requests must prove, one a line
    #[arg(long, value_name = "FILE", help_heading = INTAKE)]
    accept_secret_file: String => "accept_secret_file" = |s| &s.accept_secret_file;

    /// Take the dedup key from these JSON fields, for a message that brings none
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', help_heading = INTAKE, hide_short_help = true)]
    dedup_by: Vec<String> => "dedup_by" = |s| s.dedup_by();

    /// Also count as a duplicate any that was enqueued within this long [default: 3d for requests]
    #[arg(long, value_name = "D", help_heading = INTAKE, hide_short_help = true)]
    dedup_for: Span => "dedup_for_seconds" = |s| s.dedup_for.map(Seconds);
}
