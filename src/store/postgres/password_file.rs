//! Finds a password in libpq's `.pgpass`, whose lines are `host:port:database:user:password`.

use std::{fs, io, os::unix::fs::PermissionsExt, path::Path};

/// The password on the first line that matches. An error says why a file that exists was ignored.
pub fn look_up(path: &Path, wanted: [&str; 4]) -> io::Result<Option<Vec<u8>>> {
    let Ok(metadata) = path.metadata() else { return Ok(None) };
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if metadata.permissions().mode() & 0o077 != 0 {
        return Err(io::Error::other("others have access to it, which `chmod 600` ends"));
    }
    Ok(fs::read(path)?.split(|byte| *byte == b'\n').find_map(|line| password_on(line, wanted)))
}

fn password_on(line: &[u8], wanted: [&str; 4]) -> Option<Vec<u8>> {
    if line.starts_with(b"#") {
        return None;
    }
    let mut rest = line.strip_suffix(b"\r").unwrap_or(line);
    for value in wanted {
        let (field, after) = split_field(rest);
        if !rest.starts_with(b"*:") && field != value.as_bytes() {
            return None;
        }
        rest = after?;
    }
    Some(split_field(rest).0)
}

/// The first field without its escapes, and what follows its colon if it has one.
fn split_field(mut rest: &[u8]) -> (Vec<u8>, Option<&[u8]>) {
    let mut field = Vec::new();
    loop {
        match rest {
            [] => return (field, None),
            [b':', after @ ..] => return (field, Some(after)),
            [b'\\', byte, after @ ..] | [byte, after @ ..] => {
                field.push(*byte);
                rest = after;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_matches_as_in_libpq() {
        for (line, password) in [
            (r"\:\:1:5432:app:ann:a\:b\\c:ignored", Some(r"a:b\c")),
            ("*:*:*:*:ends in \\\r", Some(r"ends in \")),
            (r"*:*:\*:*:an escaped star is a name", None),
            ("*:*:a*:*:a star is no glob", None),
            ("*:5433:*:*:another port", None),
            ("*:*:*:ann", None),
        ] {
            let found = password_on(line.as_bytes(), ["::1", "5432", "app", "ann"]);
            assert_eq!(found.as_deref(), password.map(str::as_bytes), "{line}");
        }
    }
}
