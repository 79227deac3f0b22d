//! Turns a file's bytes into UTF-8, whatever it was saved as.

use std::{
    borrow::Cow,
    io::{self, BufReader, Cursor, Read},
};

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::model::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Named(&'static Encoding),
    /// Bytes pass as they are.
    Binary,
    /// Bytes pass as they are, unless a byte order mark names an encoding.
    Unmarked,
}

pub fn parse_charset(label: &str) -> Result<Charset, String> {
    match Encoding::for_label_no_replacement(label.as_bytes()) {
        Some(encoding) => Ok(Charset::Named(encoding)),
        None if label.eq_ignore_ascii_case("binary") => Ok(Charset::Binary),
        None if label.eq_ignore_ascii_case("latin-1") => Ok(Charset::Named(WINDOWS_1252)),
        None => Err("give a name such as utf-8, utf-16le, windows-1252 or shift_jis, or binary".to_owned()),
    }
}

/// Makes each record UTF-8, or refuses it. It works by record so that an error can name its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decoder {
    /// The encoding is neither named nor marked, and every record so far was ASCII. The first that
    /// is not makes the file UTF-8 or Windows-1252.
    Undecided,
    Utf8,
    Windows1252,
    /// The stream is converted already, from an encoding in which U+FFFD can only stand for invalid bytes.
    Converted(&'static Encoding),
    Binary,
}

/// Files that are often mistaken for text, by their first bytes.
const NOT_TEXT: [(&[u8], &str, &str); 5] = [
    (b"PK\x03\x04", "a spreadsheet or ZIP file", "give --format xlsx for a workbook, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Excel workbook", "save it as CSV, or as .xlsx without a password"),
    (b"\x1f\x8b", "compressed with gzip", "pipe it through zcat into `--from -`"),
    (b"\xff\xfe\0\0", "UTF-32", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32", "save it as UTF-8"),
];

pub fn unreadable(error: io::Error) -> Error {
    Error::system(format!("cannot read it: {error}"))
}

/// The source without its byte order mark and converted to UTF-8 if its encoding is known, and
/// the decoder for its records.
pub fn open<'a>(
    mut source: impl Read + 'a,
    charset: Option<Charset>,
) -> Result<(BufReader<Box<dyn Read + 'a>>, Decoder)> {
    let mut start = read_start(&mut source)?;
    let mut encoding = None;
    if charset != Some(Charset::Binary) {
        if let Some((_, what, remedy)) = NOT_TEXT.iter().find(|(magic, ..)| start.starts_with(magic)) {
            return Err(Error::usage(format!("it is {what}, not text that qlane reads")).hint(*remedy));
        }
        if let Some((marked, mark_length)) = Encoding::for_bom(&start) {
            start.drain(..mark_length);
            encoding = Some(marked);
        } else if let Some(Charset::Named(named)) = charset {
            encoding = Some(named);
        } else if charset.is_none() {
            encoding = unmarked_utf16(&start);
        }
    }
    let bytes = Cursor::new(start).chain(source);
    let text: Box<dyn Read> = match encoding {
        Some(from) if from != UTF_8 => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(bytes)),
        _ => Box::new(bytes),
    };
    let decoder = match encoding {
        Some(from) if [UTF_8, UTF_16LE, UTF_16BE, GB18030].contains(&from) => Decoder::Utf8,
        Some(from) => Decoder::Converted(from),
        None if charset.is_some() => Decoder::Binary,
        None => Decoder::Undecided,
    };
    Ok((BufReader::with_capacity(1 << 18, text), decoder))
}

/// Reads four bytes, but not past the end of the first line, which may be all that a live producer has written.
fn read_start(source: &mut impl Read) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    while start.len() < 4 && (start.contains(&0) || !start.ends_with(b"\n")) {
        if source.by_ref().take(1).read_to_end(&mut start).map_err(unreadable)? == 0 {
            break;
        }
    }
    Ok(start)
}

/// UTF-16 that starts with Latin letters shows itself by a zero in every other byte.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=0x7f, 0, 1..=0xff, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, 0, 1..=0xff, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn has_non_ascii_utf8(record: &[u8]) -> bool {
    record.utf8_chunks().any(|chunk| !chunk.valid().is_ascii())
}

impl Decoder {
    pub fn decode<'a>(&mut self, record: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        if record.is_ascii() || *self == Self::Binary {
            return Ok(record.into());
        }
        let is_utf8 = str::from_utf8(record).is_ok();
        if *self == Self::Undecided {
            *self = if has_non_ascii_utf8(record) { Self::Utf8 } else { Self::Windows1252 };
        }
        match *self {
            Self::Utf8 if is_utf8 => Ok(record.into()),
            Self::Windows1252 if !is_utf8 => {
                let (text, _) = WINDOWS_1252.decode_without_bom_handling(record);
                Ok(text.into_owned().into_bytes().into())
            }
            Self::Converted(from) if String::from_utf8_lossy(record).contains(char::REPLACEMENT_CHARACTER) => {
                Err(Error::usage(format!("this is not {} text", from.name())).hint("check --encoding"))
            }
            Self::Converted(_) => Ok(record.into()),
            _ => Err(Error::usage("the text is partly UTF-8 and partly in another encoding")
                .hint("save it as UTF-8, name its --encoding, or keep its bytes with --encoding binary")),
        }
    }

    /// What to tell the user if the encoding was assumed.
    pub fn note(self) -> Option<String> {
        (self == Self::Windows1252)
            .then(|| "it is not UTF-8, and was read as Windows-1252; --encoding names another".to_owned())
    }
}
