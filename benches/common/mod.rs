//! What the benchmarks share.

use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// The processor time of this process and of its children that have ended, the kernel's included.
pub fn processor_time() -> Duration {
    let usages = [UsageWho::RUSAGE_SELF, UsageWho::RUSAGE_CHILDREN].map(|who| getrusage(who).unwrap());
    Duration::from_micros(usages.iter().map(|it| (it.user_time() + it.system_time()).num_microseconds() as u64).sum())
}
