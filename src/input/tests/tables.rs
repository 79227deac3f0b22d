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
fn titles_are_skipped_with_a_note_that_names_the_header() {
    for titles in [
        "Report\n",
        "Report,\nMarch,\n",
        ",Report\n\n",
        "# exported 2026-03-01, by admin\n",
        "# one, two, three\n# four, five, six\n",
        "The \"big\" one\n",
    ] {
        let (found, notes) = table(&format!("{titles}id,name\n1,Ann\n"));
        assert_eq!(found, [r#"{"id":"1","name":"Ann"}"#], "{titles:?}");
        assert!(notes.contains("(id, name)"), "{notes}");
    }
    let bank = "Account:,Current 123\nBalance,\"1,000.00\"\n\nHistory\nDate,Text,Out\n01/03/2026,Bakery,4.20\n";
    assert_eq!(table(bank).0, [r#"{"Date":"01/03/2026","Text":"Bakery","Out":"4.20"}"#]);
    assert_eq!(table("Sales\nregion,2025,2026\nNorth,5,7\n").0, [r#"{"region":"North","2025":"5","2026":"7"}"#]);
}

#[test]
fn no_row_of_data_is_taken_for_a_title() {
    for (text, rows) in [
        ("email,\na@example.com,\nb@example.com,bounced\nc@example.com,\n", 3),
        ("email,\na@example.com,sent\nb@example.com,bounced\n", 2),
        ("name,\nAnn,\nBob,left\nCy,\n", 3),
        ("name,\nAnn,\nBob,left\n", 2),
        ("name,\nAnn,5\nBob,7\n", 2),
        (",name\na,Ann\nb,Bob\n", 2),
        ("# of items,name\n3,Ann\n", 1),
        ("command\nls | wc\nps | head\n", 2),
        ("name,score\n\nAnn,n/a\nBob,5\n", 2),
    ] {
        let (found, notes) = table(text);
        assert_eq!(found.len(), rows, "{text:?}");
        assert!(!notes.contains("title"), "{text:?}: {notes}");
    }
}

#[test]
fn a_doubtful_header_is_refused_with_the_flag_that_settles_it() {
    for text in [
        "Account,123,,\nBalance,5,,\nDate,Text,Out,In\n01/03/2026,Bakery,4.20,\n",
        "Exported,2026-03-01\n\nid,name\n1,Ann\n",
        "name\nLee, Ann\nRoe, Bob\n",
        "Details,,Values\nname,city,count\nAnn,Rome,1\n",
        "Report\n\nemail\na@example.com\n",
        "# Exported today\nemail\na@example.com\n",
    ] {
        assert!(
            read_with(Options { format: Format::Csv, ..Options::default() }, text.as_bytes())
                .is_err_and(|error| error.hint.is_some_and(|hint| hint.contains("--header-row"))),
            "{text:?}"
        );
    }
}

#[test]
fn every_column_with_values_gets_a_name_of_its_own() {
    assert_eq!(table(",name,name,,\n0,Ann,Lee,,\n").0, [r#"{"column_1":"0","name":"Ann","name_2":"Lee"}"#]);
    assert_eq!(
        table("a,a,a_2,,column_4,a\n1,2,3,4,5,6\n").0,
        [r#"{"a":"1","a_3":"2","a_2":"3","column_4_2":"4","column_4":"5","a_4":"6"}"#]
    );
}

#[test]
fn a_stray_quote_in_tsv_is_text_and_joins_no_rows() {
    for (cells, expected) in [
        ("\"Big\" box\n2\tplain", &["\"Big\" box", "plain"][..]),
        ("\"Big\n2\t12\" wide", &["\"Big", "12\" wide"]),
        ("x\n2\t\"last", &["x", "\"last"]),
        ("\"one\ntwo\"\n2\t\"a \"\"b\"\"\"", &["one\ntwo", "a \"b\""]),
    ] {
        let found = records(Format::Tsv, format!("id\ttitle\n1\t{cells}\n").as_bytes()).unwrap();
        let titles = found.iter().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap()["title"].take());
        assert_eq!(titles.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_row_with_too_many_cells_after_a_blank_one_is_no_header() {
    for text in ["id,name\na,b\n\nc,Smith, J\nd,e\nf,g\n", "id,name\n\nc,Smith, J\n"] {
        assert!(records(Format::Csv, text.as_bytes()).unwrap_err().contains("has 3 cells"), "{text:?}");
    }
    assert_eq!(table("Sales, March\n\na,b,c\n1,2,3\n").0, [r#"{"a":"1","b":"2","c":"3"}"#]);
}

fn refusal(text: &str) -> String {
    let error = read_with(Options { format: Format::Csv, ..Options::default() }, text.as_bytes()).unwrap_err();
    format!("{}; {}", error.message(), error.hint.as_deref().unwrap_or_default())
}

#[test]
fn quotes_that_join_full_rows_of_tsv_are_refused() {
    for text in
        ["id\tt\n1\t\"line one\nx\ttwo\"\n", "id\tt\n1\t\"one\nx\ttwo\ny\tthree\"\n", "id\tt\tn\n1\t\"\t3\n2\t\"\t4\n"]
    {
        let refusal = refusal(text);
        assert!(refusal.starts_with("line 2") && refusal.contains("--quotes csv"), "{text:?}: {refusal}");
    }
    for text in ["id\tt\n\"1\"\t\"one\nx\ttwo\"\n", "id\tt\n1\t\"one\nx\ttwo\nthree\"\n"] {
        assert_eq!(table(text).0.len(), 1, "{text:?}");
    }
}

#[test]
fn a_choice_of_two_headers_offers_both_lines() {
    for (text, line) in [
        ("Sales report,,Printed 2024-01-05\nName,City,Dept\nAnn,Oslo,HR\n", 2),
        ("name,city,\nAnn,Oslo,\nBo,Ulm,\n,,\nBob,Rome,moved\nCy,Bern,x\n", 5),
        ("name,city,\n,,\nBob,Rome,moved\nCy,Bern,x\n", 3),
        ("id,name\n1,Ann\n2,Bob\n\nsku,count,price\nA,1,2.50\n", 5),
    ] {
        let refusal = refusal(text);
        assert!(refusal.ends_with(&format!("--header-row 1 or --header-row {line}")), "{text:?}: {refusal}");
    }
}

#[test]
fn a_comma_in_a_title_does_not_choose_the_delimiter() {
    for gap in ["\n", "\n\n"] {
        let text = format!("Umsätze, Januar 2024{gap}Datum;Name;Betrag\n02.01.2024;Ann;1,50\n");
        assert!(refusal(&text).contains("--delimiter"), "{text:?}");
    }
}

#[test]
fn names_may_all_end_in_a_colon() {
    assert_eq!(table("Name:,Email:\nAnn,none\nBob,b@x.com\n").0.len(), 2);
}

#[test]
fn details_in_words_are_skipped_and_a_gap_in_the_header_is_a_column() {
    let (rows, notes) = table("Name,Ann Lee\nAccount,123\n\nDate,Text,Amount\n2024-01-02,Tea,1.50\n");
    assert!(rows.len() == 1 && notes.contains("the header is line 4"), "{notes}");
    assert_eq!(table("name,,city\nAnn,x,Rome\nBob,y,Oslo\n").0.len(), 2);
}
