//! Names for user ids, for the record of who did what.

use std::sync::OnceLock;

pub fn current() -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    NAME.get_or_init(|| {
        let named = ["SUDO_USER", "USER", "LOGNAME"].iter().find_map(|name| std::env::var(name).ok());
        named.filter(|name| !name.is_empty()).unwrap_or_else(|| name_of(rustix::process::getuid().as_raw()))
    })
}

pub fn name_of(uid: u32) -> String {
    let uid = uid.to_string();
    let passwd = std::fs::read_to_string("/etc/passwd").unwrap_or_default();
    let entry = passwd.lines().find(|line| line.split(':').nth(2) == Some(&uid));
    entry.and_then(|line| line.split(':').next()).map_or_else(|| format!("uid {uid}"), str::to_owned)
}

pub fn host() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}
