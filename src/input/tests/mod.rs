mod properties;
mod tables;

use super::*;

/// The records and the notes.
fn read_with(options: Options, source: impl Read) -> Result<(Vec<String>, Vec<String>)> {
    let mut found = Vec::new();
    let mut keep = |_, record: &[u8]| {
        found.push(String::from_utf8_lossy(record).into_owned());
        Ok(())
    };
    let notes = read(source, &options, &mut keep)?;
    Ok((found, notes))
}

fn records(format: Format, bytes: &[u8]) -> Result<Vec<String>, String> {
    read_with(Options { format, ..Options::default() }, bytes).map(|(found, _)| found).map_err(|error| error.message())
}

#[test]
fn lines_read_alike_with_any_line_end() {
    for text in ["a\nb c\n", "a\r\nb c", "a\rb c\r", "a\r\nb c\r\n\x1a", "\u{feff}a\r\r\n\n \nb c\n"] {
        assert_eq!(records(Format::Lines, text.as_bytes()).unwrap(), ["a", "b c"], "{text:?}");
    }
}

#[test]
fn a_run_of_objects_holds_nothing_else() {
    assert_eq!(records(Format::Json, b"{\"a\": 1}\n{\n}").unwrap(), ["{\"a\":1}", "{}"]);
    for text in ["{}\n12\n", "{}\n\"a\"", "{}\n,{}"] {
        assert!(records(Format::Json, text.as_bytes()).unwrap_err().starts_with("line 2"), "{text:?}");
    }
}

#[test]
fn a_backslash_in_a_comment_continues_no_command() {
    let count = |start: &str| {
        let options = Options { shell: true, ..Options::default() };
        read_with(options, format!("{start} \\\necho e\n").as_bytes()).unwrap().0.len()
    };
    for start in ["echo d # note", "echo d;# note", "echo \"it's\" # it's", "echo d \\\n# note", "echo $(date) #"] {
        assert_eq!(count(start), 2, "{start}");
    }
    for start in ["echo a#b $# ${#x}", "echo ' #' \" #\" \\ # \\#", "echo \"$(echo \" #\")\" ${x:- #}", "echo a\\\n#b"]
    {
        assert_eq!(count(start), 1, "{start}");
    }
}
