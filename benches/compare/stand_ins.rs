//! Handlers and servers that do as little as they can, so that only the queue is measured.

use std::{
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    net::{TcpListener, TcpStream},
    time::{SystemTime, UNIX_EPOCH},
};

/// Seconds on a clock that other processes share.
pub fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64()
}

/// This program, in one of its roles.
pub fn command(role: &str) -> String {
    format!("{} {role}", std::env::current_exe().unwrap().display())
}

/// Returns whether the arguments named a role.
pub fn serve(args: &[String]) -> bool {
    match args.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["answer"] => answer(|| {}),
        ["answer", path] => answer(|| stamp(path)),
        ["stamp", path] => stamp(path),
        _ => return false,
    }
    true
}

fn stamp(path: &str) {
    std::fs::write(path, format!("{}\n", now())).unwrap();
}

fn answer(each: impl Fn()) {
    let (mut input, mut output) = (BufReader::with_capacity(1 << 16, io::stdin()), BufWriter::new(io::stdout().lock()));
    let mut line = Vec::new();
    while input.read_until(b'\n', &mut line).unwrap() > 0 {
        each();
        let id = line[br#"{"id":"#.len()..].split(|byte| *byte == b',').next().unwrap();
        output.write_all(&[b"ok ", id, b"\n"].concat()).unwrap();
        if input.buffer().is_empty() {
            output.flush().unwrap();
        }
        line.clear();
    }
}

/// Starts a loopback server that accepts every request, and returns its URL.
pub fn sink() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| drop(std::thread::spawn(move || accept(&stream))))
    });
    url
}

fn accept(mut stream: &TcpStream) -> io::Result<()> {
    let (mut input, mut line, mut length) = (BufReader::new(stream), String::new(), 0);
    while input.read_line(&mut line)? > 0 {
        length = line.strip_prefix("content-length: ").map_or(length, |value| value.trim().parse().unwrap());
        if line == "\r\n" {
            io::copy(&mut input.by_ref().take(length), &mut io::sink())?;
            stream.write_all(b"HTTP/1.1 204 No Content\r\n\r\n")?;
        }
        line.clear();
    }
    Ok(())
}
