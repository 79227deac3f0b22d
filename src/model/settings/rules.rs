//! The defaults of settings, how a change applies to them, and which combinations make sense.

use super::{BatchSize, MissingKey, OnError, OnOutage, Order, Pair, QueuePriority, Retry, Settings, handler::Handler};
use crate::model::{
    Error, OutputLimit, Result, STRICT_LANE, Span, YesNo, address, http_path, nearest, text::check_field,
};

const HTTP_FIELDS: [&str; 6] = ["method", "http_path", "secret_file", "header", "header_file", "content_type"];

impl Settings {
    /// The names that `--unset` and TOML take.
    pub fn names() -> impl Iterator<Item = String> {
        Self::FIELDS.iter().map(|field| field.replace('_', "-"))
    }

    pub fn dir(&self) -> Option<&str> {
        self.dir.as_deref().or(self.set_in.as_deref())
    }

    /// The one host that may serve the queue, where several share the store.
    pub fn bound_host(&self) -> Option<&str> {
        self.host.as_ref()?.name()
    }

    pub fn time_limit(&self) -> Option<Span> {
        self.time_limit.or((self.http.is_some() || self.email.is_some()).then_some(Span::seconds(30)))
    }

    pub fn max_output(&self) -> OutputLimit {
        let is_for_commands = self.handler() == Handler::Commands;
        self.max_output.unwrap_or(if is_for_commands { OutputLimit::FOR_COMMANDS } else { OutputLimit::FOR_DATA })
    }

    pub fn order(&self) -> Order {
        self.order.unwrap_or_default()
    }

    pub fn partition_by(&self) -> &[String] {
        self.partition_by.as_deref().unwrap_or_default()
    }

    pub fn dedup_by(&self) -> &[String] {
        self.dedup_by.as_deref().unwrap_or_default()
    }

    pub fn missing_key(&self) -> MissingKey {
        self.missing_key.unwrap_or_default()
    }

    pub fn types(&self) -> &[String] {
        self.types.as_deref().unwrap_or_default()
    }

    pub fn on_error(&self) -> OnError {
        self.on_error.unwrap_or_default()
    }

    pub fn on_outage(&self) -> OnOutage {
        let has_own_retries = self.retry.is_some() || self.retry_expiry.is_some() || self.max_attempts.is_some();
        let has_destination = self.http.is_some() || self.email.is_some();
        self.on_outage.unwrap_or(if has_destination && !has_own_retries { OnOutage::Wait } else { OnOutage::Fail })
    }

    pub fn retry(&self) -> Retry {
        let implied = self.http.is_some() || self.max_attempts.is_some() || self.sender.is_some();
        self.retry.unwrap_or(if implied { Retry::Backoff } else { Retry::None })
    }

    pub fn retry_interval(&self) -> Span {
        self.retry_interval.unwrap_or(Span::seconds(if self.retry() == Retry::Backoff { 1 } else { 900 }))
    }

    pub fn retry_max_interval(&self) -> Span {
        self.retry_max_interval.unwrap_or(Span::seconds(900).max(self.retry_interval()))
    }

    pub fn retry_expiry(&self) -> Option<Span> {
        self.retry_expiry.or(self.max_attempts.is_none().then_some(Span::seconds(3600)))
    }

    pub fn priority(&self) -> QueuePriority {
        self.priority.unwrap_or_default()
    }

    pub fn max_threads(&self) -> u32 {
        let agents =
            self.sender.as_ref().filter(|_| self.on_error() != OnError::Pause).and_then(|sender| sender.agents);
        self.max_threads.or(agents).unwrap_or(1)
    }

    pub fn batch(&self) -> BatchSize {
        self.batch.unwrap_or_default()
    }

    /// How many threads may serve the queue while this many messages are pending or running.
    pub fn threads_for(&self, open: i64) -> u32 {
        match self.batch() {
            BatchSize::Auto => self.max_threads(),
            BatchSize::Fixed(size) => u32::try_from(open).unwrap_or(u32::MAX).div_ceil(size).min(self.max_threads()),
        }
    }

    pub fn lane_batch(&self) -> u32 {
        self.lane_batch.unwrap_or(1)
    }

    pub fn sleep(&self) -> Span {
        self.sleep.or(self.sender.as_ref().and_then(|sender| sender.poll)).unwrap_or_default()
    }

    /// How long `--on-error pause` rests after an error.
    pub fn pause(&self) -> Span {
        self.sleep.filter(|sleep| *sleep > Span::ZERO).unwrap_or(Span::seconds(5))
    }

    pub fn keep(&self) -> Span {
        self.keep.unwrap_or(Span::seconds(7 * 86_400))
    }

    pub fn is_active(&self) -> bool {
        self.active != Some(YesNo::No)
    }

    pub fn auto_starts(&self) -> bool {
        self.auto_start == Some(YesNo::Yes)
    }

    pub fn sort(&self) -> i32 {
        self.sort.unwrap_or(1)
    }

    pub fn attributes(&self) -> &[Pair] {
        self.attr.as_deref().unwrap_or_default()
    }

    /// The lane of a message with this key. `None` is a lane of its own.
    pub fn lane<'a>(&self, key: Option<&'a str>) -> Option<&'a str> {
        match self.order() {
            Order::Key => key,
            Order::Strict => Some(STRICT_LANE),
            Order::None => None,
        }
    }

    /// These settings with `unset` back at their defaults and then `change` applied.
    pub fn changed(&self, change: &Self, unset: &[String]) -> Result<Self> {
        let mut next = self.clone();
        for name in unset {
            next.unset(name)?;
        }
        if change.handler() != Handler::None {
            next.clear_handler();
            next.set_in.clone_from(&change.set_in);
        }
        let mut attributes = next.attributes().to_vec();
        next.overlay(change);
        for pair in change.attributes() {
            attributes.retain(|kept| kept.name != pair.name);
            if !pair.value.is_empty() {
                attributes.push(pair.clone());
            }
        }
        next.attr = Some(attributes).filter(|attributes| !attributes.is_empty());
        for list in [&mut next.partition_by, &mut next.dedup_by, &mut next.types].into_iter().flatten() {
            list.iter_mut().for_each(|item| *item = item.trim().to_owned());
        }
        // Settings that only the old handler could use are dropped with it.
        if self.http.is_some() && next.http.is_none() {
            next.clear_all(&HTTP_FIELDS);
        }
        if self.calls_server() && !next.calls_server() {
            next.ca_file = None;
        }
        if self.stream.is_some() && next.stream.is_none() && change.lane_batch.is_none() {
            next.lane_batch = None;
        }
        if self.accept.is_some() && next.accept.is_none() && change.accept_secret_file.is_none() {
            next.accept_secret_file = None;
        }
        next.check()?;
        Ok(next)
    }

    fn clear_all(&mut self, fields: &[&str]) {
        for field in fields {
            self.clear(field);
        }
    }

    fn unset(&mut self, name: &str) -> Result<()> {
        let field = name.trim_start_matches('-').to_ascii_lowercase().replace('-', "_");
        if field == "handler" {
            self.clear_handler();
        } else if !self.clear(if field == "attributes" { "attr" } else { &field }) {
            let hint = match nearest(name, Self::names()) {
                Some(near) => format!("did you mean '{near}'?"),
                None => "name a setting as its flag does, such as `--unset retry-interval`".to_owned(),
            };
            return Err(Error::usage(format!("there is no setting '{name}' to unset")).hint(hint));
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let refuse = |rule: &str, hint: &str| Err(Error::usage(rule).hint(hint));
        let counts = [
            ("max-threads", self.max_threads, 10_000),
            ("max-attempts", self.max_attempts, u32::MAX),
            ("lane-batch", self.lane_batch, BatchSize::MAX),
        ];
        for (name, count, most) in counts {
            if count.is_some_and(|count| count == 0 || count > most) {
                return refuse(&format!("--{name} is out of range"), &format!("give a number from 1 to {most}"));
            }
        }
        if self.handlers().count() > 1 {
            return refuse("a queue has only one handler", "keep one of them");
        }
        if self.time_limit == Some(Span::ZERO) {
            return refuse("--time-limit must be longer than 0", "leave it out for no limit");
        }
        if self.expires == Some(Span::ZERO) {
            return refuse("--expires must be longer than 0", "leave it out for messages that never expire");
        }
        if self.key_rate.is_some() && self.order() == Order::None {
            return refuse("--key-rate paces lanes, and --order none has none", "use --order key, or --rate");
        }
        if self.on_error() == OnError::Continue && self.order() == Order::Strict {
            return refuse("--on-error continue would break --order strict", "use --on-error hold or --order key");
        }
        if self.on_error() == OnError::Pause && self.max_threads() > 1 {
            return refuse("--on-error pause needs --max-threads 1", "use --on-error hold to keep more threads");
        }
        if self.lane_batch() > 1 && self.stream.is_none() {
            return refuse("--lane-batch works only with --stream", "add --stream CMD, or leave it out");
        }
        if self.commands == Some(true) && !self.partition_by().is_empty() {
            return refuse("commands have no fields for --partition-by", "give `qlane submit` a --key instead");
        }
        if self.commands == Some(true) && self.accept.is_some() {
            return refuse("no request may become a command, so --commands takes no --accept", "use --exec CMD");
        }
        if self.commands == Some(true) && !self.dedup_by().is_empty() {
            return refuse("commands have no fields for --dedup-by", "give `qlane submit` a --dedup key instead");
        }
        if self.accept.is_some() != self.accept_secret_file.is_some() {
            return refuse("--accept and --accept-secret-file go together", "give both, or neither");
        }
        self.dedup_by().iter().try_for_each(|field| check_field("--dedup-by field", field))?;
        self.partition_by().iter().try_for_each(|field| check_field("--partition-by field", field))?;
        self.types().iter().try_for_each(|kind| check_field("type", kind))?;
        self.check_handler()
    }

    fn calls_server(&self) -> bool {
        self.http.is_some() || self.email.is_some()
    }

    fn check_handler(&self) -> Result<()> {
        if self.ca_file.is_some() && !self.calls_server() {
            return Err(Error::usage("--ca-file is for --http and --email").hint("add one of them, or leave it out"));
        }
        let mut plain = self.clone();
        plain.clear_all(&HTTP_FIELDS);
        if self.http.is_none() && plain != *self {
            return Err(Error::usage(
                "--method, --http-path, --secret-file, --header, --header-file and --content-type are for --http",
            )
            .hint("add --http URL, or leave them out"));
        }
        if let Some(template) = &self.http_path {
            http_path::check(template)?;
        }
        for header in self.header.iter().flatten() {
            address::header(header)?;
        }
        if let Some(content_type) = &self.content_type {
            address::header(&format!("content-type: {content_type}"))?;
        }
        match self.handler() {
            Handler::Exec(command) | Handler::Stream(command) => address::check_command(command),
            Handler::Http(url) => address::check_url(url),
            Handler::Email(to) => address::mailbox(to).map(drop),
            Handler::Directory(_) | Handler::Queue(_) => Ok(()),
            Handler::None | Handler::Commands | Handler::Pull | Handler::Notices | Handler::Service => Ok(()),
        }
    }
}
