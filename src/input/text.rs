//! Turns a file's bytes into UTF-8, whatever it was saved as.

use std::{
    borrow::Cow,
    io::{BufReader, Cursor, Read},
};

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::unreadable;
use crate::model::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Named(&'static Encoding),
    /// Bytes pass as they are.
    Binary,
    /// They do so too, unless a byte order mark names an encoding.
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

/// Settles, record by record, what the start of a file could not: the first text that is not
/// ASCII decides between UTF-8 and Windows-1252.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decoder {
    Undecided,
    Utf8,
    Windows,
    /// Converted already, from an encoding in which U+FFFD can only stand for bytes that did not fit.
    Legacy(&'static Encoding),
    Binary,
}

/// Files that are often mistaken for text, by their first bytes.
const NOT_TEXT: [(&[u8], &str, &str); 5] = [
    (b"PK\x03\x04", "a spreadsheet or ZIP file", "save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook", "save it as CSV"),
    (b"\x1f\x8b", "compressed with gzip", "pipe it through zcat into `--from -`"),
    (b"\xff\xfe\0\0", "UTF-32", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32", "save it as UTF-8"),
];

pub fn open<'a>(
    mut source: impl Read + 'a,
    charset: Option<Charset>,
) -> Result<(BufReader<Box<dyn Read + 'a>>, Decoder)> {
    let mut start = Vec::new();
    // No further than the first line's end, which may be all that a live producer has written.
    while start.len() < 4 && (start.contains(&0) || !start.ends_with(b"\n")) {
        if source.by_ref().take(1).read_to_end(&mut start).map_err(unreadable)? == 0 {
            break;
        }
    }
    let is_it = |found: &&(&[u8], _, _)| start.starts_with(found.0) && charset != Some(Charset::Binary);
    if let Some((_, what, remedy)) = NOT_TEXT.iter().find(is_it) {
        return Err(Error::usage(format!("it is {what}, not text that qlane reads")).hint(*remedy));
    }
    let marked = Encoding::for_bom(&start).filter(|_| charset != Some(Charset::Binary));
    let encoding = match (marked, charset, start.as_slice()) {
        (Some((encoding, _)), ..) | (_, Some(Charset::Named(encoding)), _) => Some(encoding),
        (_, None, [1..=0x7f, 0, 1..=0xff, 0, ..]) => Some(UTF_16LE),
        (_, None, [0, 1..=0x7f, 0, 1..=0xff, ..]) => Some(UTF_16BE),
        _ => None,
    };
    let bytes = Cursor::new(start.split_off(marked.map_or(0, |(_, length)| length))).chain(source);
    let (text, decoder): (Box<dyn Read>, _) = match encoding {
        None => (Box::new(bytes), if charset.is_some() { Decoder::Binary } else { Decoder::Undecided }),
        Some(encoding) if encoding == UTF_8 => (Box::new(bytes), Decoder::Utf8),
        Some(from) => {
            let decoder =
                if [UTF_16LE, UTF_16BE, GB18030].contains(&from) { Decoder::Utf8 } else { Decoder::Legacy(from) };
            (Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(encoding).build(bytes)), decoder)
        }
    };
    Ok((BufReader::with_capacity(1 << 18, text), decoder))
}

impl Decoder {
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        if bytes.is_ascii() || *self == Self::Binary {
            return Ok(bytes.into());
        }
        let found = if std::str::from_utf8(bytes).is_ok() { Self::Utf8 } else { Self::Windows };
        let is_mixed = found == Self::Windows && bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
        if *self == Self::Undecided && !is_mixed {
            *self = found;
        }
        match *self {
            Self::Legacy(from) if String::from_utf8_lossy(bytes).contains(char::REPLACEMENT_CHARACTER) => {
                Err(Error::usage(format!("this is not {} text", from.name())).hint("check --encoding"))
            }
            Self::Legacy(_) => Ok(bytes.into()),
            Self::Utf8 if found == Self::Utf8 => Ok(bytes.into()),
            Self::Windows if found == Self::Windows => {
                Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned().into_bytes().into())
            }
            _ => Err(Error::usage("the text is partly UTF-8 and partly in another encoding")
                .hint("save it as UTF-8, name its --encoding, or keep its bytes with --encoding binary")),
        }
    }

    pub fn note(self) -> Option<String> {
        (self == Self::Windows)
            .then(|| "it is not UTF-8, and was read as Windows-1252; --encoding names another".to_owned())
    }
}
