use super::*;

fn records(format: Format, bytes: &[u8]) -> Result<Vec<String>, String> {
    let mut found = Vec::new();
    let mut keep = |_, record: &[u8]| {
        found.push(String::from_utf8_lossy(record).into_owned());
        Ok(())
    };
    read(bytes, Options { format, ..Options::default() }, &mut keep).map_err(|error| error.message)?;
    Ok(found)
}

#[test]
fn lines_read_alike_with_any_line_end() {
    for text in ["a\nb c\n", "a\r\nb c", "a\rb c\r", "\u{feff}a\r\r\n\n \nb c\n"] {
        assert_eq!(records(Format::Lines, text.as_bytes()).unwrap(), ["a", "b c"], "{text:?}");
    }
}
