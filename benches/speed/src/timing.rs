//! Times the ways to run one program.

use bench_speed::machine::Way;
use rustix::time::{ClockId, clock_gettime};

/// Odd, so that there is a median, and a multiple of three, so that each way is first as often as the others.
const ROUNDS: usize = 27;

/// The time for which this thread has run, so other work on the machine is not counted.
fn milliseconds() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

/// Each way's median time in milliseconds, or an error if a run does not give `checksum`.
///
/// The ways take turns, so that a slow spell of the processor falls on all of them.
pub fn median_times(ways: &[Way], argument: i64, checksum: u64) -> Result<Vec<f64>, String> {
    let mut times = vec![Vec::new(); ways.len()];
    for index in (0..ROUNDS).flat_map(|round| (0..ways.len()).map(move |turn| (round + turn) % ways.len())) {
        let start = milliseconds();
        let result = (ways[index].run)(argument);
        times[index].push(milliseconds() - start);
        if result != Ok(checksum) {
            return Err(format!("{} gives {result:?}, and the interpreter {checksum}", ways[index].name));
        }
    }
    Ok(times.iter_mut().map(|times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1).collect())
}
