//! What other programs write reads back the same, and no bytes at all cause a panic.

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Map, Value};

use super::*;

#[derive(Clone, Copy, Debug)]
enum Saved {
    Utf8,
    Marked,
    Utf16Le,
    Utf16Be,
}

fn saved() -> impl Strategy<Value = Saved> {
    select(&[Saved::Utf8, Saved::Marked, Saved::Utf16Le, Saved::Utf16Be][..])
}

fn save(text: &str, how: Saved) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match how {
        Saved::Utf8 => text.into(),
        Saved::Marked => marked.into(),
        Saved::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Saved::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

fn json() -> impl Strategy<Value = Value> {
    let text = || "[a é\"\\\\,\\[\\]{}\n😀]{0,5}";
    let leaf = prop_oneof![Just(Value::Null), any::<i64>().prop_map(Value::from), text().prop_map(Value::from)];
    leaf.prop_recursive(3, 12, 3, move |inner| {
        let object = vec((text(), inner.clone()), 0..3).prop_map(Value::from_iter);
        prop_oneof![vec(inner, 0..3).prop_map(Value::from), object]
    })
}

/// Rows of equal width, none of them blank.
fn rows(least: usize) -> impl Strategy<Value = Vec<Vec<String>>> {
    let cell = || prop_oneof!["[a-c0-9]{0,3}", "([a0é ,;|\t\"\n]|\r\n){0,6}"];
    let fill = |mut row: Vec<String>| {
        if row.concat().trim().is_empty() {
            row[0].push('x');
        }
        row
    };
    (2..5usize).prop_flat_map(move |width| vec(vec(cell(), width).prop_map(fill), least..7))
}

/// The table as the `csv` crate writes it, and the records that it stands for.
fn write_table(rows: &[Vec<String>], delimiter: u8, crlf: bool, quote_all: bool) -> (String, Vec<String>) {
    let header: Vec<_> = (0..rows.first().map_or(2, Vec::len)).map(|column| format!("h{column}")).collect();
    let mut writer = ::csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(if crlf { ::csv::Terminator::CRLF } else { ::csv::Terminator::Any(b'\n') })
        .quote_style(if quote_all { ::csv::QuoteStyle::Always } else { ::csv::QuoteStyle::Necessary })
        .from_writer(Vec::new());
    std::iter::once(&header).chain(rows).for_each(|row| writer.write_record(row).unwrap());
    let object = |row: &Vec<String>| {
        let members: Map<_, _> = header.iter().cloned().zip(row.iter().cloned().map(Value::from)).collect();
        Value::from(members).to_string()
    };
    (String::from_utf8(writer.into_inner().unwrap()).unwrap(), rows.iter().map(object).collect())
}

/// In TSV, a quoted cell with both tabs and line ends in it can look like full rows with stray quotes.
/// Random cells can also look like a footer, or like a second header or units, which the refusal's own flag must then settle.
fn quoted_table(bytes: &[u8], header_line: usize) -> Result<Vec<String>, String> {
    let options = Options { format: Format::Csv, quotes: Some(Quotes::Csv), skip_last: Some(0), ..Options::default() };
    let flag = format!("--header-row {header_line} ");
    let read = match read_with(options.clone(), bytes) {
        Err(error) if error.hint.as_ref().is_some_and(|hint| hint.contains(&flag)) => {
            read_with(Options { header: HeaderChoice::Line(header_line as u64), ..options }, bytes)
        }
        read => read,
    };
    read.map(|(found, _)| found).map_err(|error| error.message())
}

fn noise() -> impl Strategy<Value = Vec<u8>> {
    let pieces = b", ; \t | \" \"\" \n \n \r \r\n a 1 sep= ``` [ ] { } : \\ \0 \xc3\xa9 \xe9 \xff\xfe \xef\xbb\xbf";
    let pieces: Vec<_> = pieces.split(|byte| *byte == b' ').chain([&b" "[..]]).map(Vec::from).collect();
    vec(prop_oneof![9 => select(pieces), 1 => vec(any::<u8>(), 1)], 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(crate::model::seeded(300))]

    #[test]
    fn csv_reads_back_without_being_told_its_layout(
        rows in rows(0),
        (delimiter, crlf, quote_all, how) in (select(&b",;\t|"[..]), any::<bool>(), any::<bool>(), saved()),
    ) {
        let (text, expected) = write_table(&rows, delimiter, crlf, quote_all);
        prop_assert_eq!(quoted_table(&save(&text, how), 1), Ok(expected), "{:?}", text);
    }

    #[test]
    fn csv_under_a_title_reads_the_same(
        rows in rows(1),
        (delimiter, title) in (select(&b",;\t|"[..]), select(&["Report\n", "Report\n\n", "A b\nC d\n\n"][..])),
    ) {
        let (text, expected) = write_table(&rows, delimiter, false, true);
        prop_assert_eq!(quoted_table(format!("{title}{text}").as_bytes(), title.lines().count() + 1), Ok(expected), "{:?}", text);
    }

    #[test]
    fn json_reads_back_in_any_layout(values in vec(json(), 0..5), how in saved()) {
        let expected: Vec<_> = values.iter().map(Value::to_string).collect();
        for text in [format!("{:#}", Value::from(values.clone())), Value::from(values).to_string()] {
            prop_assert_eq!(&records(Format::Json, &save(&text, how)).unwrap(), &expected);
        }
        prop_assert_eq!(&records(Format::Jsonl, &save(&expected.join("\r\n"), how)).unwrap(), &expected);
    }

    #[test]
    fn json_is_accepted_exactly_when_it_is_an_array(inside in r#"([\[\]{},: \n]|1|"a"|"|\\|null){0,10}"#) {
        let text = format!("[{inside}");
        let expected = serde_json::from_str::<Vec<serde::de::IgnoredAny>>(&text).ok().map(|values| values.len());
        prop_assert_eq!(records(Format::Json, text.as_bytes()).ok().map(|found| found.len()), expected);
    }

    #[test]
    fn lines_read_back(lines in vec("[aé😀][ \ta,\"é]{0,6}", 0..6), end in "\n|\r\n|\r", how in saved()) {
        prop_assert_eq!(records(Format::Lines, &save(&lines.join(&end), how)), Ok(lines));
    }

    #[test]
    fn any_bytes_are_read_or_refused(bytes in noise(), live in any::<bool>()) {
        for &format in Format::ALL {
            match read_with(Options { format, live, ..Options::default() }, bytes.as_slice()) {
                Err(error) => prop_assert!(error.is_refusal(), "{error}"),
                Ok(_) if format == Format::Lines => {}
                Ok((found, _)) => found.iter().for_each(|record| json::parse(record.as_bytes()).unwrap()),
            }
        }
    }
}
