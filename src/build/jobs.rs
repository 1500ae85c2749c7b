//! Shares the processors with Cargo or make, through their jobserver.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{LazyLock, Mutex};

use jobserver::{Acquired, Client, HelperThread};

// SAFETY: `from_env_ext` checks that the descriptors named in the environment are open pipes, duplicates them, and uses
// them only as a jobserver. `Tokens::new` runs before the build opens any pipe of its own.
static CLIENT: LazyLock<Option<Client>> = LazyLock::new(|| unsafe { Client::from_env_ext(true) }.client.ok());

/// The right to run one job. `None` is the implicit token that every process has, or any token if there is no
/// jobserver.
type Token = Option<Acquired>;

pub struct Tokens {
    free: Mutex<Receiver<Token>>,
    give_back: Sender<Token>,
    _requests: Option<HelperThread>,
}

impl Tokens {
    /// Requests enough tokens to run `jobs` jobs at once. The tokens arrive as other processes release them, and return
    /// to the jobserver when `Tokens` is dropped.
    pub fn new(jobs: usize) -> Self {
        let (give_back, free) = channel();
        let granted = give_back.clone();
        let requests =
            CLIENT.clone().and_then(|client| client.into_helper_thread(move |token| _ = granted.send(token.ok())).ok());
        _ = give_back.send(None);
        for _ in 1..jobs {
            match &requests {
                Some(requests) => requests.request_token(),
                None => _ = give_back.send(None),
            }
        }
        Tokens { free: Mutex::new(free), give_back, _requests: requests }
    }

    /// Runs `job` once a token is free. The implicit token is always returned, so progress never depends on other
    /// processes.
    pub fn run<T>(&self, job: impl FnOnce() -> T) -> T {
        struct Held<'a>(&'a Sender<Token>, Token);
        impl Drop for Held<'_> {
            fn drop(&mut self) {
                _ = self.0.send(self.1.take());
            }
        }
        let token = self.free.lock().expect("receiving does not panic").recv().expect("`self` is a sender");
        let _held = Held(&self.give_back, token);
        job()
    }
}
