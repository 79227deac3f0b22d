//! The names of users and of this host, for the record of who did what.

use std::sync::OnceLock;

/// Who runs this process. The environment comes first, since the user database may be across a network.
pub fn current() -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    NAME.get_or_init(|| {
        let named = ["SUDO_USER", "USER", "LOGNAME"].iter().find_map(|name| std::env::var(name).ok());
        named.filter(|name| !name.is_empty()).unwrap_or_else(|| name_of(rustix::process::getuid().as_raw()))
    })
}

pub fn name_of(uid: u32) -> String {
    match nix::unistd::User::from_uid(uid.into()) {
        Ok(Some(user)) => user.name,
        Ok(None) | Err(_) => format!("uid {uid}"),
    }
}

pub fn exists(name: &str) -> bool {
    nix::unistd::User::from_name(name).is_ok_and(|user| user.is_some())
}

/// The name by which queues and sources are bound to this host.
pub fn host_label() -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    NAME.get_or_init(|| std::env::var("QLANE_HOST").ok().filter(|name| !name.is_empty()).unwrap_or_else(host))
}

pub fn host() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}
