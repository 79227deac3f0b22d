//! Tells what kind of file system a path is on. Only Linux says.

use std::path::Path;

/// A file system that several hosts can have mounted, so that SQLite's locks and shared memory do not cover all writers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared {
    /// No queue file is opened there.
    Network(&'static str),
    /// No queue file is created there, but one that exists may be in use from one host.
    Doubtful(&'static str),
}

impl Shared {
    pub fn name(self) -> &'static str {
        let (Self::Network(name) | Self::Doubtful(name)) = self;
        name
    }
}

/// The FUSE subtypes that reach other hosts.
const REMOTE_FUSE: [&str; 14] = [
    "sshfs",
    "glusterfs",
    "ceph-fuse",
    "ceph",
    "juicefs",
    "rclone",
    "s3fs",
    "gcsfuse",
    "blobfuse2",
    "curlftpfs",
    "gvfsd-fuse",
    "mfs",
    "seaweedfs",
    "smbnetfs",
];

#[cfg(target_os = "linux")]
fn magic_number(path: &Path) -> Option<u32> {
    Some(rustix::fs::statfs(path).ok()?.f_type as u32)
}

#[cfg(not(target_os = "linux"))]
fn magic_number(_: &Path) -> Option<u32> {
    None
}

pub fn shared_file_system(path: &Path) -> Option<Shared> {
    use Shared::{Doubtful, Network};
    Some(match magic_number(path)? {
        0x6969 => Network("NFS"),
        0x517b | 0xff53_4d42 | 0xfe53_4d42 => Network("SMB"),
        0x0102_1997 => Network("9P"),
        0x00c3_6400 => Network("Ceph"),
        0x5346_414f | 0x6b41_4653 => Network("AFS"),
        0x0bd0_0bd0 => Network("Lustre"),
        0x0116_1970 => Doubtful("GFS2"),
        0x7461_636f => Doubtful("OCFS2"),
        0x4750_4653 => Doubtful("GPFS"),
        0x1983_0326 => Doubtful("BeeGFS"),
        0x2003_0528 => Doubtful("OrangeFS"),
        0xaad7_aaea => Doubtful("PanFS"),
        // FUSE has one number for all its kinds.
        0x6573_5546 => {
            let device = rustix::fs::stat(path).ok()?.st_dev;
            let device = format!("{}:{}", rustix::fs::major(device), rustix::fs::minor(device));
            Doubtful(remote_fuse(&String::from_utf8_lossy(&std::fs::read("/proc/self/mountinfo").ok()?), &device)?)
        }
        _ => return None,
    })
}

/// A line of mountinfo has the device as its third field, and the type after a lone dash.
pub fn remote_fuse(mountinfo: &str, device: &str) -> Option<&'static str> {
    let line = mountinfo.lines().find(|line| line.split(' ').nth(2) == Some(device))?;
    let subtype = line.split_once(" - ")?.1.split(' ').next()?.strip_prefix("fuse.")?;
    REMOTE_FUSE.into_iter().find(|remote| *remote == subtype)
}

/// Whether `path` is on tmpfs or ramfs.
pub fn is_in_memory(path: &Path) -> bool {
    matches!(magic_number(path), Some(0x0102_1994 | 0x8584_58f6))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fuse_is_remote_only_by_its_subtype() {
        let mountinfo = "36 25 0:51 / /mnt/far\\040away rw shared:7 - fuse.sshfs host:/srv rw\n\
            37 25 0:5 / /mnt/vault rw - fuse.gocryptfs /srv/vault rw\n";
        assert_eq!(["0:51", "0:5", "8:1"].map(|device| remote_fuse(mountinfo, device)), [Some("sshfs"), None, None]);
    }
}
