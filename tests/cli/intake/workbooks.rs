//! Sheets of .xlsx workbooks.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::basics::kit::*;

/// Style 1 is a date, and style 2 a date with a time.
const STYLES: &str =
    r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/></cellXfs></styleSheet>"#;

/// Each sheet is a name and its cells, as XML.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: &str| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    };
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut list, mut links) = (String::new(), String::new());
    for (index, (name, cells)) in sheets.iter().enumerate() {
        list += &format!(r#"<sheet name="{name}" sheetId="{}" r:id="r{index}"/>"#, index + 1);
        links += &format!(r#"<Relationship Id="r{index}" Type="{kinds}/worksheet" Target="worksheets/{index}.xml"/>"#);
        add(
            &format!("xl/worksheets/{index}.xml"),
            &format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>"),
        );
    }
    let root = format!(r#"<Relationship Id="r" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>"#);
    add("_rels/.rels", &format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{kinds}"><sheets>{list}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add("xl/styles.xml", STYLES);
    zip.finish().unwrap().into_inner()
}

/// Cells from words such as `A1=id`. A number after `#` has that style: `B2=46082#1`.
fn cells(words: &str) -> String {
    let cell = |word: &str| {
        let (place, value) = word.split_once('=').unwrap();
        match value.split_once('#') {
            Some((number, style)) => format!(r#"<c r="{place}" s="{style}"><v>{number}</v></c>"#),
            None => format!(r#"<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>"#),
        }
    };
    words.split_whitespace().map(cell).collect()
}

#[test]
fn cells_become_strings_under_the_header_below_a_title() {
    let s = with_queue("");
    let first = cells(
        "A1=Invoices A3=id B3=sum C3=day A4=007 B4=12.0#0 C4=46082#1 A5=8#0 B5=0.30000000000000004#0 C5=46082.5#2 D5=late",
    );
    s.write("Book.XLSX", workbook(&[("All", &first), ("Paid", &cells("A1=id A2=9#0"))]));
    s.ok("enqueue -q q --from Book.XLSX").stderr_has("the header is line 3").stderr_has("--sheet");
    s.piped(0, "enqueue -q q --from - --sheet paid", std::fs::read(s.path("Book.XLSX")).unwrap());
    s.ok("enqueue -q q --from Book.XLSX --sheet Paid --names n");
    let expected = [
        r#"{"id":"007","sum":"12","day":"2026-03-01","column_4":""}"#,
        r#"{"id":"8","sum":"0.3","day":"2026-03-01T12:00:00","column_4":"late"}"#,
        r#"{"id":"9"}"#,
        r#"{"n":"id"}"#,
        r#"{"n":"9"}"#,
    ];
    assert_eq!(s.all_payloads(), json!(expected));
    s.exits(2, "enqueue -q q --from Book.XLSX --sheet Due").stderr_has("All, Paid");
}

#[test]
fn a_cell_in_the_far_corner_costs_no_memory_for_the_space_between() {
    let s = with_queue("");
    s.write("far.xlsx", workbook(&[("S", &cells("A1=id A2=1#0 XFD1048576=x"))]));
    s.ok("enqueue -q q --from far.xlsx");
    assert_eq!(s.all_payloads()[1], r#"{"id":"","column_16384":"x"}"#);
}

#[test]
fn a_damaged_or_oversized_workbook_is_refused() {
    let s = with_queue("");
    let good = workbook(&[("S", &cells("A1=id A2=1#0"))]);
    let mut oversized = good.clone();
    // The unpacked size that the archive's directory states for its first part.
    let entry = good.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    oversized[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    for (bytes, cause) in [
        (&good[..good.len() / 2], "cannot be read as an .xlsx"),
        (b"id\n1\n", "cannot be read as an .xlsx"),
        (&workbook(&[("S", &cells("B1=id A1=name"))]), "out of place"),
        (&oversized, "256 MiB"),
    ] {
        s.piped(2, "enqueue -q q --from - --format xlsx", bytes).stderr_has(cause);
    }
    assert_eq!(s.all_states(), "");
}

#[test]
fn names_start_where_the_table_does() {
    let s = with_queue("");
    s.write("b.xlsx", workbook(&[("S", &cells("A1=Staff B2=1#0 C2=Ann"))]));
    let enqueue = "enqueue -q q --from b.xlsx --header-row 1 --names";
    s.ok(&format!("{enqueue} id,name")).stderr_has("after 1 empty column");
    s.ok(&format!("{enqueue} note,id,name")).stderr_has("column A");
    s.exits(2, &format!("{enqueue} id")).stderr_has("--names");
    assert_eq!(s.all_payloads(), json!([r#"{"id":"1","name":"Ann"}"#, r#"{"note":"","id":"1","name":"Ann"}"#]));
}

#[test]
fn a_title_in_two_cells_is_not_taken_for_the_header() {
    let s = with_queue("");
    let sheet = cells("A1=Sales C1=2024-01-05 A2=Name B2=City C2=Dept A3=Ann B3=Oslo C3=HR");
    s.write("t.xlsx", workbook(&[("S", &sheet)]));
    s.exits(2, "enqueue -q q --from t.xlsx").stderr_has("--header-row 2");
}
