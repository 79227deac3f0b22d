//! Sheets of .xlsx workbooks.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::basics::kit::*;

/// The format codes of the styles from 3 on. Style 1 is a date, and style 2 a date with a time.
const FORMATS: [&str; 10] = [
    "00000",
    "h:mm",
    "0.00 USD",
    "[&lt;=99999]00000;00000\\-0000",
    "&quot;0&quot;#",
    "#,##0.00",
    "00%",
    "mm:ss.00",
    "[h]:mm",
    "0 days",
];

/// The names and contents of a workbook's parts. Each sheet is a name and its cells, as XML. A sheet's name says
/// whether it is hidden or a chart.
fn parts(sheets: &[(&str, &str)]) -> Vec<(String, String)> {
    let mut parts = Vec::new();
    let mut add = |name: &str, content: String| parts.push((name.to_owned(), content));
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut list, mut links) = (String::new(), String::new());
    for (index, (name, cells)) in sheets.iter().enumerate() {
        let state = if *name == "Hidden" { "hidden" } else { "visible" };
        let (kind, data) = match *name {
            "Chart" => ("chartsheet", String::new()),
            _ => ("worksheet", format!("<sheetData><row>{cells}</row></sheetData>")),
        };
        list += &format!(r#"<sheet name="{name}" state="{state}" sheetId="{}" r:id="r{index}"/>"#, index + 1);
        links += &format!(r#"<Relationship Id="r{index}" Type="{kinds}/{kind}" Target="worksheets/{index}.xml"/>"#);
        add(&format!("xl/worksheets/{index}.xml"), format!("<{kind}>{data}</{kind}>"));
    }
    let root = format!(r#"<Relationship Id="r" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>"#);
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{kinds}"><sheets>{list}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    let mut codes = String::new();
    let mut styles = r#"<xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/>"#.to_owned();
    for (id, code) in (164..).zip(FORMATS) {
        codes += &format!(r#"<numFmt numFmtId="{id}" formatCode="{code}"/>"#);
        styles += &format!(r#"<xf numFmtId="{id}"/>"#);
    }
    add("xl/styles.xml", format!("<styleSheet><numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>"));
    parts
}

/// A workbook with each of its parts as `save` gives it.
fn saved(sheets: &[(&str, &str)], save: impl Fn(String) -> Vec<u8>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts(sheets) {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&save(content)).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    saved(sheets, String::into_bytes)
}

const ENQUEUE: &str = "enqueue -q q --from - --format xlsx";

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

#[test]
fn the_first_visible_worksheet_is_read_unless_it_is_a_cover() {
    let s = with_queue("");
    let (list, table) = (cells("A1=status A2=open"), cells("A1=id B1=item A2=1#0 B2=pen"));
    s.piped(0, ENQUEUE, workbook(&[("Hidden", &list), ("Chart", ""), ("Orders", &table)]));
    s.piped(0, ENQUEUE, workbook(&[("List", &list), ("Hidden", &table), ("Empty", "")]));
    s.piped(0, &format!("{ENQUEUE} --sheet hidden"), workbook(&[("Orders", &table), ("Hidden", &list)]));
    for sheets in
        [[("Cover", &*list), ("Orders", &table)], [("Empty", ""), ("List", &list)], [("Chart", ""), ("Hidden", &list)]]
    {
        s.piped(2, ENQUEUE, workbook(&sheets)).stderr_has("--sheet").stderr_has(sheets[1].0);
    }
    assert_eq!(s.all_payloads(), json!([r#"{"id":"1","item":"pen"}"#, r#"{"status":"open"}"#, r#"{"status":"open"}"#]));
}

#[test]
fn a_formula_without_a_value_is_refused_unless_its_row_is_left_out() {
    let s = with_queue("");
    let sheet = |formula: &str| cells("A1=name AB1=sum A2=Ann AB2=4#0 A3=Bob") + formula;
    let with = |formula: &str| workbook(&[("S", &sheet(formula))]);
    for formula in [r#"<c r="AB3"><f>1+1</f></c>"#, r#"<c r="AB3"><f>1+1</f><v/></c>"#] {
        s.piped(2, ENQUEUE, with(formula)).stderr_has("cell AB3");
    }
    let zero = r#"<c r="AB3"><f>1+1</f><v>0</v></c>"#;
    let unsure = |part: String| part.replace("</sheets>", r#"</sheets><calcPr fullCalcOnLoad="1"/>"#).into_bytes();
    s.piped(2, ENQUEUE, saved(&[("S", &sheet(zero))], unsure)).stderr_has("cell AB3");
    s.piped(0, &format!("{ENQUEUE} --skip-last 1"), with(r#"<c r="AB3"><f>1+1</f></c>"#));
    s.piped(0, ENQUEUE, with(zero));
    s.piped(0, ENQUEUE, with(r#"<c r="AB3" t="str"><f>""</f><v></v></c>"#));
    let ann = r#"{"name":"Ann","sum":"4"}"#;
    assert_eq!(s.all_payloads(), json!([ann, ann, r#"{"name":"Bob","sum":"0"}"#, ann, r#"{"name":"Bob","sum":""}"#]));
}

#[test]
fn a_number_keeps_its_zeros_and_only_a_date_becomes_one() {
    let s = with_queue("");
    let cases = [
        ("501#3", "00501"),
        ("-5#3", "-00005"),
        ("123456#3", "123456"),
        ("501#6", "00501"),
        ("5011234#6", "005011234"),
        ("171555#7", "0171555"),
        ("5#8", "5"),
        ("0.05#9", "0.05"),
        ("0.5#4", "12:00:00"),
        ("1#4", "24:00:00"),
        ("1.0625#4", "25:30:00"),
        ("-0.125#4", "-03:00:00"),
        ("46082.5#4", "2026-03-01T12:00:00"),
        ("0.001#10", "00:01:26.400"),
        ("1.5#11", "PT36H"),
        ("12.5#5", "12.5"),
        ("3#12", "3"),
    ];
    let rows: String = (2..).zip(cases).map(|(row, (value, _))| format!(" A{row}={value}")).collect();
    s.piped(0, ENQUEUE, workbook(&[("S", &cells(&format!("A1=n{rows}")))]));
    assert_eq!(s.all_payloads(), json!(cases.map(|(_, text)| json!({"n": text}).to_string())));
}

#[test]
fn a_merged_cell_is_in_each_of_its_rows() {
    let s = with_queue("");
    let sheet = cells("A1=Staff A3=team B3=name C3=site A4=red B4=Ann C4=Oslo B5=Bob A6=covered B6=Cy A7=blue B7=Di");
    let ranges = ["A1:C2", "A4:A6", "C4:C5", "A7:A1048576"].map(|range| format!(r#"<mergeCell ref="{range}"/>"#));
    let merged = format!("</sheetData><mergeCells>{}</mergeCells>", ranges.concat());
    s.piped(0, ENQUEUE, saved(&[("S", &sheet)], |part| part.replace("</sheetData>", &merged).into_bytes()));
    let rows = [("red", "Ann", "Oslo"), ("red", "Bob", "Oslo"), ("red", "Cy", ""), ("blue", "Di", "")];
    assert_eq!(
        s.all_payloads(),
        json!(rows.map(|(team, name, site)| json!({"team": team, "name": name, "site": site}).to_string()))
    );
}

#[test]
fn an_archive_that_excel_opens_is_read() {
    let s = with_queue("");
    let sheet = cells("A1=name A2=Zoë");
    let mut touched = workbook(&[("S", &sheet)]);
    // The time in the first entry's own header.
    touched[10] ^= 1;
    s.piped(0, ENQUEUE, touched);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let declared = |part| format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-16\"?>{part}");
        s.piped(0, ENQUEUE, saved(&[("S", &sheet)], |part| declared(part).encode_utf16().flat_map(to_bytes).collect()));
    }
    assert_eq!(s.all_payloads(), json!([r#"{"name":"Zoë"}"#].repeat(3)));
}
