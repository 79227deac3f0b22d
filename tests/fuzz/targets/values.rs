//! The values of options: durations, times, cron expressions, ids, addresses, URLs and templates.

#![no_main]

use std::{
    fmt::{Debug, Display},
    str::FromStr,
};

use qlane_fuzz::{
    accepted, input,
    model::{
        BatchSize, Field, FieldValue, Host, IdList, JsonText, Pair, Rate, Span, Timestamp, address, http_path, template,
    },
    postgres_url::{self, Url},
    sys::{calendar::Calendar, clock},
};

/// These are stored as text, so what was accepted once must read back the same.
fn round_trip<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse::<T>().unwrap(), value);
    }
}

fn read_times(text: &str) {
    for time in [clock::parse_time(text).ok(), clock::parse_since(text).ok(), clock::parse_http_date(text)] {
        time.map(|time| (time.to_string(), clock::local(time)));
    }
    let (expression, zone) = text.split_once('|').unwrap_or((text, "Europe/Berlin"));
    if let Some(calendar) = accepted(Calendar::new(expression, Some(zone))) {
        // An hour before the clocks go back in that zone.
        let start = Timestamp(1_792_886_400_000);
        assert!(calendar.next_after(start).is_none_or(|next| next > start));
    }
}

fn read_addresses(text: &str) {
    accepted(address::check_url(text));
    address::without_password(text);
    accepted(address::header(text));
    address::helo_name(text);
    if let Some(mailbox) = accepted(address::mailbox(text)) {
        assert!(!mailbox.email.to_string().contains(['\r', '\n']));
    }
    postgres_url::without_password(text);
    if let Some(mut url) = accepted(Url::parse(text)) {
        // Handlers get the public form, and must reach the same store by it.
        url.parameters.remove("password");
        assert_eq!(Url::parse(&url.public).unwrap().parameters, url.parameters);
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(text) = str::from_utf8(data) else { return };
    round_trip::<Span>(text);
    round_trip::<Rate>(text);
    round_trip::<Timestamp>(text);
    round_trip::<Pair>(text);
    round_trip::<JsonText>(text);
    round_trip::<Host>(text);
    round_trip::<Field>(text);
    let _ = (text.parse::<BatchSize>(), text.parse::<IdList>(), text.parse::<FieldValue>());
    let _ = (input::parse_delimiter(text), input::parse_charset(text));
    accepted(template::check(text));
    accepted(http_path::check(text));
    read_times(text);
    read_addresses(text);
});
