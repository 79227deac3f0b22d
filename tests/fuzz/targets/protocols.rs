//! What other programs say and write: a stream handler, the files of secrets, headers and passwords,
//! `NO_PROXY`, `/proc`, and a dead worker's side file.

#![no_main]

use std::{fs, io::Write, os::fd::AsRawFd, path::Path};

use qlane_fuzz::{
    accepted,
    credentials::Credentials,
    model::{Settings, error_kinds, stderr},
    password_file, proxy, stream,
    sys::{mounts, process_table::Process, start_log},
};

fn read_as_files(content: &[u8]) {
    let mut file = fs::File::from(rustix::fs::memfd_create("fuzz", rustix::fs::MemfdFlags::empty()).unwrap());
    rustix::fs::fchmod(&file, rustix::fs::Mode::RUSR).unwrap();
    file.write_all(content).unwrap();
    let path = format!("/proc/self/fd/{}", file.as_raw_fd());
    password_file::look_up(Path::new(&path), ["db", "5432", "app", "ann"]).unwrap();
    accepted(Credentials::read(&Settings { secret_file: Some(path.clone()), ..Settings::default() }));
    accepted(Credentials::read(&Settings { header_file: Some(path), ..Settings::default() }));
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for line in data.split(|byte| *byte == b'\n') {
        if let stream::Line::Answer(answer) = stream::parse(line) {
            assert!(answer.id.0 >= 0);
            answer.verdict();
        }
    }
    if let Some(line) = stderr::cause(data) {
        assert!(!error_kinds::kind_of(&line).contains('\n'));
    }
    read_as_files(data);
    Process::parse(1, data);
    let text = String::from_utf8_lossy(data);
    start_log::parse(&text, "boot");
    mounts::remote_fuse(&text, "0:51");
    if let Some((entry, host)) = text.split_once(' ') {
        proxy::covers(entry, host);
    }
});
