//! Loopback proxies that keep what they were asked for, and lead to one test server whatever that was.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use super::web::Web;

pub struct Tunnel {
    pub address: String,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Tunnel {
    pub fn connect(web: &Web) -> Self {
        Self::start(web, accept_connect)
    }

    pub fn socks5(web: &Web) -> Self {
        Self::start(web, accept_socks5)
    }

    fn start(web: &Web, handshake: fn(&TcpStream) -> io::Result<String>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let tunnel = Self { address: listener.local_addr().unwrap().to_string(), asked: Arc::default() };
        let (asked, server) = (Arc::clone(&tunnel.asked), web.address().to_owned());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let target = handshake(&client).unwrap();
                asked.lock().unwrap().push(target);
                let server = TcpStream::connect(&server).unwrap();
                relay(client.try_clone().unwrap(), server.try_clone().unwrap());
                relay(server, client);
            }
        });
        tunnel
    }

    pub fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().clone()
    }
}

fn relay(mut from: TcpStream, mut to: TcpStream) {
    thread::spawn(move || {
        io::copy(&mut from, &mut to).ok();
        to.shutdown(Shutdown::Write).ok();
    });
}

/// Returns the request line.
fn accept_connect(mut client: &TcpStream) -> io::Result<String> {
    let lines = BufReader::new(client).lines().map_while(Result::ok);
    let mut head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
    Ok(head.remove(0))
}

/// Returns the host, which is a name or an IPv4 address.
fn accept_socks5(mut client: &TcpStream) -> io::Result<String> {
    let read = move |count: u8| {
        let (mut client, mut bytes) = (client, vec![0; count.into()]);
        client.read_exact(&mut bytes).map(|()| bytes)
    };
    let methods = read(2)?[1];
    read(methods)?;
    client.write_all(&[5, 0])?;
    let host = match read(4)?[3] {
        3 => String::from_utf8(read(read(1)?[0])?).unwrap(),
        _ => read(4)?.iter().map(u8::to_string).collect::<Vec<_>>().join("."),
    };
    let _port = read(2)?;
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
    Ok(host)
}
