//! How the allocator treats a worker's memory.

/// A worker frees a few megabytes after each batch, and needs them again for the next. By default glibc gives them
/// back to the kernel every time, and each of their pages then costs a fault.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn keep_between_batches() {
    use nix::libc::{M_MMAP_THRESHOLD, M_TRIM_THRESHOLD, mallopt};

    // SAFETY: these only set two of the allocator's parameters, under its lock.
    unsafe {
        mallopt(M_TRIM_THRESHOLD, 8 << 20);
        mallopt(M_MMAP_THRESHOLD, 4 << 20);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_between_batches() {}
