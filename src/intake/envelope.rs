//! A message's options by name, as envelope records and `inbox` rows give them.

use std::sync::LazyLock;

use serde_json::value::RawValue;

use crate::{
    model::{
        Error, IdList, Options, Result, Route, YesNo,
        fields::{self, Members},
        key_of, nearest,
        text::check_field,
    },
    sys::clock,
};

/// Every field that [`set`] takes.
pub fn names() -> &'static [String] {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let route = Route::default().fields().map(|(name, _)| name).collect::<Vec<_>>();
        let all = Options::value_keys().chain(["at", "after", "after_package", "always"]).chain(route);
        all.map(|key| key.replace('-', "_")).collect()
    });
    &NAMES
}

fn is_name(name: &str) -> bool {
    names().iter().any(|known| known == name)
}

/// Reads an envelope record. What it leaves out comes from `defaults`.
pub fn open(record: &[u8], defaults: &Options) -> Result<(Options, Vec<u8>)> {
    let shape = r#"write each record like {"payload": ..., "queue": ..., "key": ...}"#;
    let members = Members::parse(record).ok_or_else(|| Error::usage("an envelope is a JSON object").hint(shape))?;
    let mut options = defaults.clone();
    let mut payload = None;
    for (name, value) in members.0 {
        match fields::loose(&name).as_str() {
            "payload" => payload = Some(payload_of(value)?),
            name if value.get() == "null" => set(&mut options, name, "")?,
            "after" if value.get().starts_with('[') => set(&mut options, "after", value.get())?,
            name if value.get().starts_with(['{', '[']) && is_name(name) => {
                return Err(Error::usage(format!("the {name} must be a string or a number")).hint(shape));
            }
            name => set(&mut options, name, &fields::text_of(value))?,
        }
    }
    // A record's own delay or time replaces the other kind among the defaults.
    if options.at != defaults.at && options.delay == defaults.delay {
        options.delay = None;
    } else if options.delay != defaults.delay && options.at == defaults.at {
        options.at = None;
    }
    Ok((options, payload.ok_or_else(|| Error::usage("the envelope has no payload").hint(shape))?))
}

/// A string's own text; any other value as JSON.
fn payload_of(value: &RawValue) -> Result<Vec<u8>> {
    let text = fields::text_of(value);
    // Only a string that cannot be decoded comes back with its quotes.
    if value.get().starts_with('"') && text.len() == value.get().len() {
        return Err(Error::usage("the payload has half of a surrogate pair, which is no text")
            .hint("look for a character that was cut in two, such as \\ud83d"));
    }
    Ok(text.into_owned().into_bytes())
}

/// An empty value is the same as none, since that is how a table leaves one out.
pub fn set(options: &mut Options, name: &str, value: &str) -> Result<()> {
    let bad = |error: String| Error::usage(format!("the {name} is not usable: {error}"));
    match name {
        _ if !is_name(name) => return Err(unknown(name)),
        _ if value.is_empty() => {}
        "at" => options.at = Some(clock::parse_time(value).map_err(bad)?),
        "after" => options.after.add_ids(parse_ids(value).map_err(bad)?.0),
        "after_package" => {
            options.after.package = Some(value.trim().parse().map_err(|_| bad("it is no number".to_owned()))?)
        }
        "always" => options.after.always = parse_switch(value).map_err(bad)?,
        _ => {
            check_field(name, value)?;
            match options.route.field_mut(name) {
                Some(field) => *field = Some(value.to_owned()),
                None => options.parse(&key_of(name), value).ok_or_else(|| unknown(name))?.map_err(bad)?,
            }
        }
    }
    Ok(())
}

/// Takes a JSON array as well as a list.
fn parse_ids(value: &str) -> Result<IdList, String> {
    match value.trim().strip_prefix('[').and_then(|open| open.strip_suffix(']')) {
        Some(items) => items.replace('"', "").parse(),
        None => value.parse(),
    }
}

/// SQL has 1 and 0 for true and false.
fn parse_switch(value: &str) -> Result<bool, String> {
    match value.trim() {
        "1" => Ok(true),
        "0" => Ok(false),
        word => Ok(word.parse::<YesNo>()? == YesNo::Yes),
    }
}

fn unknown(name: &str) -> Error {
    let hint = match nearest(name, names().iter().map(String::as_str).chain(["payload"])) {
        Some(near) => format!("did you mean '{near}'?"),
        None => format!("it has payload, {}", names().join(", ")),
    };
    Error::usage(format!("an envelope has no field '{}'", crate::model::text::shorten(name, 60))).hint(hint)
}
