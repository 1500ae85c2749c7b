//! The `stencilopt` command.

fn main() -> std::process::ExitCode {
    stencilopt::cli::main()
}
