//! Tables whose layout is easy to mistake.

use super::*;

fn table(text: &str) -> (Vec<String>, String) {
    let (found, notes) = read_with(Options { format: Format::Csv, ..Options::default() }, text.as_bytes()).unwrap();
    (found, notes.join("; "))
}

#[test]
fn a_space_after_every_delimiter_is_layout() {
    let (found, notes) = table("id, name, note\n7, Zoë, \" as typed \"\n");
    assert_eq!(found, [r#"{"id":"7","name":"Zoë","note":" as typed "}"#]);
    assert!(notes.contains("spaces"), "{notes}");
    assert_eq!(table("id,name\n7, Zoë\n").0, [r#"{"id":"7","name":" Zoë"}"#]);
}

#[test]
fn a_markdown_fence_is_no_row() {
    for text in ["```csv\na,b\n1,2\n```\n", "```\na;b\n1;2\n```"] {
        assert_eq!(table(text).0, [r#"{"a":"1","b":"2"}"#]);
    }
    assert_eq!(table("```csv\na\n1\n```\n").0, [r#"{"a":"1"}"#]);
    assert_eq!(table("a\n\"x\n```\n\"\n```\n").0, [r#"{"a":"x\n```\n"}"#, r#"{"a":"```"}"#]);
}

#[test]
fn a_last_row_of_totals_is_kept_and_pointed_out() {
    let (found, notes) = table("name,amount\nTotal,1\na,2\nTotal:,3\n\n");
    assert_eq!(found.len(), 3);
    assert!(notes.contains("line 4 looks like a total"), "{notes}");
    assert_eq!(table("name,amount\nTotal,1\na,2\n").1, "");
}

#[test]
fn skipping_a_title_names_the_header_that_was_taken() {
    assert!(table("command\nls | wc\nps | head\n").1.contains("the header is line 2 (ls, wc)"));
}

#[test]
fn a_row_with_too_many_cells_after_a_blank_one_is_no_header() {
    for text in ["id,name\na,b\n\nc,Smith, J\nd,e\nf,g\n", "id,name\n\nc,Smith, J\n"] {
        assert!(records(Format::Csv, text.as_bytes()).unwrap_err().contains("has 3 cells"), "{text:?}");
    }
    assert_eq!(table("Sales, March\n\na,b,c\n1,2,3\n").0, [r#"{"a":"1","b":"2","c":"3"}"#]);
}
