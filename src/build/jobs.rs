//! Shares the processors with Cargo or make, through their jobserver.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{LazyLock, Mutex};

use jobserver::{Acquired, Client, HelperThread};

// SAFETY: the descriptors that the environment names are checked to be open pipes, are duplicated, and are read as
// a jobserver's only. `Tokens::new` comes before the build opens any pipe of its own.
static CLIENT: LazyLock<Option<Client>> = LazyLock::new(|| unsafe { Client::from_env_ext(true) }.client.ok());

/// The right to run one job. The process's own is `None`, as are all of them without a jobserver.
type Token = Option<Acquired>;

pub struct Tokens {
    free: Mutex<Receiver<Token>>,
    give_back: Sender<Token>,
    _requests: Option<HelperThread>,
}

impl Tokens {
    /// Asks for enough to run `jobs` at once. They come as others finish, and go back when this is dropped.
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

    /// Runs `job` once a token is free. The process's own always comes back, so this does not wait on others for ever.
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
