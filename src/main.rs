//! The `stencilopt` command.

fn main() -> std::process::ExitCode {
    stencilopt::cli::run(std::env::args_os().collect()).into()
}
