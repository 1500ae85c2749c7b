//! `stencilopt completions`

use clap::Args;
use clap_complete::Shell;

use super::Response;

/// Print a shell's script for completing this command
#[derive(Args)]
#[command(after_help = "Examples:
  stencilopt completions bash > ~/.local/share/bash-completion/completions/stencilopt
  stencilopt completions zsh > ~/.zfunc/_stencilopt
  stencilopt completions fish > ~/.config/fish/completions/stencilopt.fish")]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub(super) fn run(&self, mut command: clap::Command) -> Response {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "stencilopt", &mut script);
        Response::done(script)
    }
}
