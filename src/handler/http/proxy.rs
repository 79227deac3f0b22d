//! Which proxy the environment names for a URL.
//!
//! hyper-util's own rules differ from curl's: they read `HTTP_PROXY`, and go direct if a proxy's URL is malformed.

use std::net::IpAddr;

use http::Uri;
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use ipnet::IpNet;
use wildmatch::WildMatch;

use crate::model::{Error, Result};

/// As in curl, `HTTP_PROXY` is left out: under CGI, a request's `Proxy` header sets it.
const FOR_HTTP: &[&str] = &["http_proxy", "all_proxy", "ALL_PROXY"];
const FOR_HTTPS: &[&str] = &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];

pub fn for_url(url: &Uri) -> Result<Option<Intercept>> {
    let variables = if url.scheme_str() == Some("https") { FOR_HTTPS } else { FOR_HTTP };
    let Some((variable, value)) = first_set(variables) else { return Ok(None) };
    let host = host(url).trim_end_matches('.').to_lowercase();
    let exceptions = first_set(&["no_proxy", "NO_PROXY"]).map(|(_, list)| list.to_lowercase()).unwrap_or_default();
    if exceptions.split([',', ' ', '\t']).any(|entry| !entry.is_empty() && covers(entry, &host)) {
        return Ok(None);
    }
    // Going direct would defeat the proxy's purpose. The value stays out of the error, since it may hold a password.
    let proxy = Matcher::builder().all(value).build_lossy().intercept(url).ok_or_else(|| {
        Error::system(format!("{variable} is not a proxy's URL"))
            .hint("write it like http://proxy:3128 or socks5h://proxy:1080, and restart the worker")
    })?;
    Ok(Some(proxy))
}

/// Without the brackets of an IPv6 address.
pub fn host(url: &Uri) -> &str {
    url.host().unwrap_or_default().trim_matches(['[', ']'])
}

fn first_set(variables: &[&'static str]) -> Option<(&'static str, String)> {
    variables.iter().find_map(|&name| Some((name, std::env::var(name).ok().filter(|value| !value.is_empty())?)))
}

/// Whether an entry of `NO_PROXY` covers a host. The rules are curl's, and beyond them `10.*` and `10.` are patterns.
pub fn covers(entry: &str, host: &str) -> bool {
    if WildMatch::new(entry).matches(host) || (entry.ends_with('.') && host.starts_with(entry)) {
        return true;
    }
    if let Ok(address) = host.parse::<IpAddr>() {
        return entry.trim_matches(['[', ']']).parse() == Ok(address)
            || entry.parse::<IpNet>().is_ok_and(|network| network.contains(&address));
    }
    let domain = entry.trim_matches('.');
    host == domain || host.ends_with(&format!(".{domain}"))
}

#[cfg(test)]
mod tests {
    use super::covers;

    /// These hosts cannot be tried through the binary without a name server or IPv6.
    #[test]
    fn an_entry_covers_subdomains_and_ipv6_networks() {
        for entry in ["example.com", ".example.com", "*.example.com"] {
            assert!(covers(entry, "api.example.com") && !covers(entry, "badexample.com"), "{entry}");
        }
        for entry in ["::1", "[::1]", "0:0::1", "::/64"] {
            assert!(covers(entry, "::1") && !covers(entry, "fd00::1"), "{entry}");
        }
    }
}
