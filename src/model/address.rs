//! Checks of the places that messages are sent to, made when they are defined.

use std::net::{Ipv4Addr, Ipv6Addr};

use http::{HeaderName, HeaderValue, Uri};
use lettre::{Address, message::Mailbox};

use super::{Error, Result, secret, text::shorten};

pub fn check_command(command: &str) -> Result<()> {
    if command.trim().is_empty() || command.contains('\0') {
        return Err(Error::usage("the command is empty or contains a NUL byte").hint("give one such as './sync.sh'"));
    }
    Ok(())
}

pub fn check_url(url: &str) -> Result<()> {
    let usable = url.parse::<Uri>().is_ok_and(|uri| {
        let host = uri.host().unwrap_or_default();
        let port_is_sound = uri.port_u16().is_some() || uri.authority().is_some_and(|all| all.as_str().ends_with(host));
        matches!(uri.scheme_str(), Some("http" | "https")) && !host.is_empty() && port_is_sound
    });
    if !usable {
        let (origin, rest) = secret::split_url(url);
        let shown = without_password(origin) + if rest.is_empty() { "" } else { "/..." };
        return Err(Error::usage(format!("'{}' is not an HTTP URL", shorten(&shown, 80)))
            .hint("write it like https://example.com/hook"));
    }
    if without_password(url) != url {
        return Err(Error::usage("a password in the URL would be stored and shown")
            .hint("put an Authorization header in a file, and name it with --header-file"));
    }
    if secret::is_hidden_url(url) {
        return Err(Error::usage(format!("'{url}' is how a URL is shown, without its secret"))
            .hint("give the whole URL, which `qlane export --with-secrets` prints"));
    }
    Ok(())
}

pub fn without_password(url: &str) -> String {
    let hide = || {
        let (scheme, rest) = url.split_once("://")?;
        let at = rest.split(['/', '?', '#']).next()?.rfind('@')?;
        Some(format!("{scheme}://***{}", &rest[at..]))
    };
    hide().unwrap_or_else(|| url.to_owned())
}

/// The two sides of `Name: value`, unchecked.
pub fn split_header(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').map(|(name, value)| (name.trim(), value.trim_matches([' ', '\t'])))
}

/// Parses `Name: value`. Errors leave the value out, since it may be a secret.
pub fn header(line: &str) -> Result<(HeaderName, HeaderValue)> {
    let parse = || {
        let (name, value) = split_header(line)?;
        Some((name.parse::<HeaderName>().ok()?, HeaderValue::from_str(value).ok()?))
    };
    let (name, value) =
        parse().ok_or_else(|| Error::usage("a header is malformed").hint("write it as 'Name: value', on one line"))?;
    if name.as_str().starts_with("webhook-") || ["content-length", "transfer-encoding"].contains(&name.as_str()) {
        return Err(Error::usage(format!("qlane sets the header '{name}' itself")).hint("leave it out"));
    }
    Ok((name, value))
}

/// One mail recipient or sender, with or without a display name. An international domain is punycoded.
pub fn mailbox(text: &str) -> Result<Mailbox> {
    let parsed = text.trim().parse::<Mailbox>().ok().filter(|mailbox| {
        let address: &str = mailbox.email.as_ref();
        // A leading dash would be an option to sendmail; quoted forms can hide further commands.
        !text.contains(char::is_control) && !address.starts_with('-') && !address.contains(['"', ' ', '<', '>'])
    });
    parsed.and_then(with_ascii_domain).ok_or_else(|| {
        Error::usage(format!("'{}' is not a mail address", shorten(text, 80))).hint("give one like ops@example.com")
    })
}

fn with_ascii_domain(mut mailbox: Mailbox) -> Option<Mailbox> {
    if !mailbox.email.domain().is_ascii() {
        let domain = idna::domain_to_ascii(mailbox.email.domain()).ok()?;
        mailbox.email = Address::new(mailbox.email.user(), domain).ok()?;
    }
    Some(mailbox)
}

/// A full domain name or an address, as EHLO takes it.
pub fn helo_name(name: &str) -> Option<String> {
    let bare = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(name);
    if let Ok(address) = bare.parse::<Ipv4Addr>() {
        return Some(format!("[{address}]"));
    }
    if let Ok(address) = bare.strip_prefix("IPv6:").unwrap_or(bare).parse::<Ipv6Addr>() {
        return Some(format!("[IPv6:{address}]"));
    }
    idna::domain_to_ascii_strict(name).ok().filter(|domain| domain.contains('.'))
}
