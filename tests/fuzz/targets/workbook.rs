//! A sheet of an .xlsx workbook. The first byte chooses the header, and the rest is the sheet's rows.
//! They are packed here, since a changed byte in an archive only fails its checksum.

#![no_main]

use std::io::{Cursor, Write};

use qlane_fuzz::{
    header_choice,
    input::{Format, Options},
    read_records,
};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// A number, a date, a date with a time, a duration, and a number with leading zeros.
const STYLES: &str =
    r#"<xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="46"/><xf numFmtId="164"/>"#;
const FORMATS: &str = r#"<numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>"#;

fn link(kind: &str, target: &str) -> String {
    format!(r#"<Relationships><Relationship Id="r" Type="{KINDS}/{kind}" Target="{target}"/></Relationships>"#)
}

fn pack(rows: &[u8]) -> Vec<u8> {
    let sheets = r#"<sheets><sheet name="one" sheetId="1" r:id="r"/></sheets>"#;
    let parts: [(&str, Vec<u8>); 6] = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").into()),
        ("xl/workbook.xml", format!(r#"<workbook xmlns:r="{KINDS}">{sheets}</workbook>"#).into()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "sheet.xml").into()),
        ("xl/styles.xml", format!("<styleSheet>{FORMATS}<cellXfs>{STYLES}</cellXfs></styleSheet>").into()),
        ("xl/sharedStrings.xml", "<sst><si><t>shared</t></si></sst>".into()),
        ("xl/sheet.xml", [b"<worksheet><sheetData>", rows, b"</sheetData></worksheet>"].concat()),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(&content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [header, rows @ ..] = data else { return };
    read_records(&pack(rows), &Options { format: Format::Xlsx, header: header_choice(*header), ..Options::default() });
});
