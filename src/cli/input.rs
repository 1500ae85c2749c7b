//! Reads a command's inputs.

use super::{Response, Status};
use crate::{Options, PatternCheck};
use std::path::Path;

pub fn read(path: &Path) -> Result<Vec<u8>, Response> {
    crate::support::disk::read(path).map_err(|error| Response::cannot("read", path, &error))
}

/// Reads an input, and lets `patterns` note which of the user's patterns match a symbol in it.
pub fn read_input(path: &Path, patterns: &PatternCheck) -> Result<Vec<u8>, Response> {
    read(path).inspect(|text| patterns.see_file(path, text))
}

/// Runs a command's `work`, and then warns of the patterns that matched in none of its inputs. There is no warning
/// after bad input, in which a pattern might have matched.
pub fn checking_patterns(
    options: &Options,
    work: impl FnOnce(&PatternCheck) -> Result<Vec<Response>, Response>,
) -> Result<Vec<Response>, Response> {
    let patterns = PatternCheck::new(options);
    let mut responses = work(&patterns)?;
    if responses.iter().all(|response| response.status != Status::BadInput) {
        let messages = patterns.unmatched().iter().map(|unmatched| format!("warning: {unmatched}\n")).collect();
        responses.push(Response { messages, ..Response::done(Vec::new()) });
    }
    Ok(responses)
}
