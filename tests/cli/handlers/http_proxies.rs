//! The proxy that the worker's environment names, and its exceptions.

use super::{
    http::posting,
    kit::*,
    proxy::Tunnel,
    tls,
    web::{Reply, Web, reply},
};
use crate::support::{Sandbox, expect};

fn drain_with(s: &Sandbox, code: i32, variables: &[(&str, &str)]) {
    let mut worker = s.command("run-workers --drain");
    expect(code, worker.env("SSL_CERT_FILE", tls::authority()).envs(variables.iter().copied()), b"");
}

#[test]
fn a_plain_request_goes_to_the_proxy_whole_with_its_login() {
    for (scheme, certificate) in [("http", None), ("https", Some("good"))] {
        let (web, proxy) = (Web::new([]), Web::start(certificate, [].into()));
        let s = posting(&web, "--retry none");
        load(&s, "one two");
        drain_with(&s, 0, &[("http_proxy", &format!("{scheme}://me:p%40ss@{}", proxy.address()))]);
        let requests: [_; 2] = proxy.requests().try_into().unwrap();
        for (request, body) in requests.iter().zip([b"one", b"two"]) {
            assert_eq!(request.line, format!("POST {} HTTP/1.1", web.url));
            assert_eq!(request.header("host"), web.address());
            assert_eq!(request.header("proxy-authorization"), "Basic bWU6cEBzcw==");
            assert_eq!((request.connection, request.body.as_slice()), (0, &body[..]));
        }
    }
}

#[test]
fn an_https_request_goes_through_a_tunnel_that_is_made_anew_when_it_closes() {
    let web = Web::start(Some("good"), [reply("200", ""), Reply::Last(String::new())].into());
    let proxy = Tunnel::connect(&web);
    let s = posting(&web, "--retry none");
    load(&s, "1 2");
    drain_with(&s, 0, &[("HTTPS_PROXY", &format!("me:pass@{}", proxy.address))]);
    assert_eq!(proxy.asked(), vec![format!("CONNECT {} HTTP/1.1", web.address()); 2]);
    assert!(web.requests().iter().all(|request| request.header("proxy-authorization").is_empty()));
}

#[test]
fn a_socks_proxy_is_used_and_socks5h_leaves_the_lookup_to_it() {
    for (scheme, host, certificate) in [("socks5", "127.0.0.1", None), ("socks5h", "localhost", Some("good"))] {
        let (s, web) = (Sandbox::new(), Web::start(certificate, [].into()));
        let proxy = Tunnel::socks5(&web);
        s.ok(&format!("queue add q --retry none --http {}", web.url.replace("127.0.0.1", host)));
        load(&s, "x");
        drain_with(&s, 0, &[("ALL_PROXY", &format!("{scheme}://{}", proxy.address))]);
        assert_eq!(proxy.asked(), [host]);
        assert_eq!(web.requests()[0].line, "POST /hook HTTP/1.1");
    }
}

#[test]
fn a_proxy_that_is_unusable_or_wants_a_login_is_not_bypassed_and_rejects_no_message() {
    let (web, proxy) = (Web::new([]), Web::new([reply("407", "")]));
    for (scheme, error) in [("socks6", "ALL_PROXY is not a proxy's URL"), ("http", "USER:PASSWORD@")] {
        let s = posting(&web, "--retry-interval 10m");
        load(&s, "x");
        drain_with(&s, 6, &[("ALL_PROXY", &format!("{scheme}://me:hush@{}", proxy.address()))]);
        assert_eq!(column(&s, "state"), "scheduled");
        assert_error(&s, 1, error);
        assert!(!column(&s, "error").contains("hush") && web.requests().is_empty());
    }
}

#[test]
fn the_urls_scheme_chooses_the_variable() {
    for (certificate, used, passed_over) in [
        (None, None, &["HTTPS_PROXY", "https_proxy", "HTTP_PROXY"][..]),
        (None, Some("http_proxy"), &["all_proxy", "ALL_PROXY"]),
        (None, Some("all_proxy"), &["ALL_PROXY", "https_proxy"]),
        (Some("good"), None, &["http_proxy", "HTTP_PROXY"]),
        (Some("good"), Some("https_proxy"), &["HTTPS_PROXY", "all_proxy"]),
        (Some("good"), Some("HTTPS_PROXY"), &["all_proxy", "ALL_PROXY", "http_proxy"]),
    ] {
        let (web, wrong) = (Web::start(certificate, [].into()), Web::new([]));
        let right = Tunnel::socks5(&web);
        let s = posting(&web, "--retry none");
        load(&s, "x");
        let url = format!("socks5://{}", right.address);
        let mut variables: Vec<_> = passed_over.iter().map(|name| (*name, wrong.address())).collect();
        variables.extend(used.map(|name| (name, url.as_str())));
        drain_with(&s, 0, &variables);
        let requests = (web.requests().len(), right.asked().len(), wrong.requests().len());
        assert_eq!(requests, (1, usize::from(used.is_some()), 0), "{variables:?}");
    }
}

#[test]
fn no_proxy_takes_what_curl_takes_and_patterns() {
    let (web, proxy) = (Web::new([]), Web::new([]));
    for (host, list, is_exempt) in [
        ("127.0.0.1", "a.invalid, 127.0.0.1", true),
        ("127.0.0.1", "a.invalid 127.0.0.0/8", true),
        ("127.0.0.1", "*", true),
        ("127.0.0.1", "127.*", true),
        ("127.0.0.1", "127.", true),
        ("127.0.0.1", "127.0.1.0/24,0.1,,localhost", false),
        ("localhost", ".LocalHost.", true),
        ("localhost", "host", false),
    ] {
        let s = Sandbox::new();
        s.ok(&format!("queue add q --retry-interval 10m --http {}", web.url.replace("127.0.0.1", host)));
        load(&s, "x");
        let before = proxy.requests().len();
        drain_with(&s, 0, &[("http_proxy", proxy.address()), ("NO_PROXY", list)]);
        assert_eq!(proxy.requests().len() == before, is_exempt, "{host} in {list}");
    }
}
