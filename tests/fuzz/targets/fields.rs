//! What is taken from a payload: keys in JSON and XML, envelopes, and the arguments of `each`.
//! The first line is the fields' paths, or a command, with spaces between words. The rest is the payload.

#![no_main]

use std::ffi::OsString;

use qlane_fuzz::{
    accepted, envelope,
    model::{CommandTemplate, Options, fields},
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(end) = data.iter().position(|byte| *byte == b'\n') else { return };
    let words: Vec<String> = String::from_utf8_lossy(&data[..end]).split(' ').map(str::to_owned).collect();
    let payload = &data[end + 1..];

    match fields::key_from(payload, &words) {
        Ok(key) => assert!(!key.is_empty()),
        Err(error) => assert!(error.refusal("--partition-by", &words).is_refusal()),
    }
    accepted(envelope::open(payload, &Options::default()));

    let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
    CommandTemplate::lookalike(&words);
    for has_fields in [false, true] {
        let template = accepted(CommandTemplate::parse(&words, has_fields));
        if let Some(args) = template.and_then(|template| accepted(template.fill(payload))) {
            // A record is never split into further arguments. Without a placeholder it is one more.
            assert!(args.len() == words.len() || args.len() == words.len() + 1);
        }
    }
});
