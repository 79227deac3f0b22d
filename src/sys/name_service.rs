//! Where a static binary looks up hosts, users and groups.

/// glibc loads a shared library for each source in `nsswitch.conf` but `files` and `dns`. Those libraries belong to
/// the system's glibc, and can crash a program that has its own copy. This must be called before any thread starts.
#[cfg(all(target_env = "gnu", target_feature = "crt-static"))]
pub fn use_built_in_sources() {
    use std::ffi::{c_char, c_int};

    unsafe extern "C" {
        fn __nss_configure_lookup(database: *const c_char, sources: *const c_char) -> c_int;
    }
    for (database, sources) in [(c"hosts", c"files dns"), (c"passwd", c"files"), (c"group", c"files")] {
        // SAFETY: both are C strings that live for ever, and no other thread is in a lookup.
        unsafe { __nss_configure_lookup(database.as_ptr(), sources.as_ptr()) };
    }
}

#[cfg(not(all(target_env = "gnu", target_feature = "crt-static")))]
pub fn use_built_in_sources() {}
