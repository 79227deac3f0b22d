//! What is taken from a payload: keys in JSON and XML, envelopes, and the arguments of `each`.
//! The first line is the fields' paths, or a command, with spaces between words. The rest is the payload.

#![no_main]

use qlane_fuzz::{
    accepted, envelope,
    model::{
        Command, CommandTemplate, Options, RecordKind, fields,
        placeholders::{self, Syntax},
    },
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

    placeholders::lookalike(&data[..end]);
    let command = Command::new(words.iter().map(Into::into).collect(), ".".into());
    let syntaxes = [
        (Syntax::Lines, RecordKind::Text),
        (Syntax::Fields { first_record: payload }, RecordKind::Json),
        (Syntax::Only(b"%"), RecordKind::Text),
        (Syntax::Groups, RecordKind::Values(2)),
    ];
    for (syntax, kind) in syntaxes {
        let Some(template) = accepted(CommandTemplate::parse(&command, syntax, kind)) else { continue };
        accepted(template.fill(&[payload, payload], 1));
        if let Some(filled) = accepted(template.fill(&[payload], 1)) {
            let args = &filled.on_thread(1).args;
            // A record is never split into further arguments. Without a placeholder it is one more.
            assert!(kind == RecordKind::Values(2) || args.len() == words.len() || args.len() == words.len() + 1);
        }
    }
});
