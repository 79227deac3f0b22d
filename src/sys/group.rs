//! Unix groups, for a file that several users share.

use nix::unistd::{Group, User};

/// The id of a group that is given by name or by number.
pub fn id_of(name: &str) -> Option<u32> {
    match Group::from_name(name) {
        Ok(Some(group)) => Some(group.gid.as_raw()),
        // To chown, the highest number means "no change".
        Ok(None) | Err(_) => name.parse().ok().filter(|gid| *gid != u32::MAX),
    }
}

pub fn name_of(gid: u32) -> String {
    match Group::from_gid(gid.into()) {
        Ok(Some(group)) => group.name,
        Ok(None) | Err(_) => gid.to_string(),
    }
}

/// Whether the user database knows both, and does not have the user in the group.
pub fn excludes(gid: u32, uid: u32) -> bool {
    let (Ok(Some(user)), Ok(Some(group))) = (User::from_uid(uid.into()), Group::from_gid(gid.into())) else {
        return false;
    };
    user.gid != group.gid && !group.mem.contains(&user.name)
}
