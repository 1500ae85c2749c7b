//! The `stencilopt` command.

fn main() -> std::process::ExitCode {
    // Each pass over a large function frees tables that the next makes again. By default glibc hands them back to the
    // kernel in between, and the page faults take a fifth of the time. And with each small file it merges its fast bins
    // again, which costs more than they save.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (parameter, bytes) in
        [(libc::M_TRIM_THRESHOLD, 1 << 30), (libc::M_MMAP_THRESHOLD, 32 << 20), (libc::M_MXFAST, 0)]
    {
        // SAFETY: no other thread is running yet.
        unsafe { libc::mallopt(parameter, bytes) };
    }
    stencilopt::cli::run(std::env::args_os().collect(), None).into()
}
