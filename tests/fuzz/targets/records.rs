//! Lines, shell commands, JSON, CSV and TSV, in any encoding. The first two bytes choose the options.

#![no_main]

use qlane_fuzz::{
    accepted, header_choice,
    input::{self, Format, Options, Quotes},
    read_records,
};

const FORMATS: [Format; 5] = [Format::Lines, Format::Jsonl, Format::Json, Format::Csv, Format::Tsv];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [format, switches, bytes @ ..] = data else { return };
    let is_on = |bit: u8| switches >> bit & 1 == 1;
    let format = FORMATS[usize::from(*format) % FORMATS.len()];
    let options = Options {
        format,
        header: header_choice(*switches),
        quotes: is_on(3).then_some(if is_on(4) { Quotes::Text } else { Quotes::Csv }),
        shell: format == Format::Lines && is_on(3),
        delimiter: is_on(6).then_some(b';'),
        skip_last: is_on(5).then_some(u16::from(is_on(4))),
        live: is_on(7),
        ..Options::default()
    };
    read_records(bytes, &options);
    accepted(input::read_null_separated(bytes, &mut |_, record| {
        assert!(!record.is_empty() && !record.contains(&0));
        Ok(())
    }));
});
