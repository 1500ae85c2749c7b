//! The order of the passes.
//!
//! Each pass runs a fixed number of times and takes about linear time, so the pipeline ends. A pass that needs the
//! blocks' odds estimates them itself.

use super::aarch64::{constants, writebacks};
use super::control::{direct, duplicate, hints, hoist, thread, unreachable};
use super::layout::{arms, order, reach, split};
use super::values::{annotate, coalesce, copies, dead, empty_asm, fold, offsets, sink};
use super::variants::{FoldFindings, Specialization};
use super::x86::pushes;
use super::{Level, Pass, Run};
use crate::stencil::{ProblemAt, odds};

/// Tests put a wrong pass ahead of [`pipeline`].
pub type Pipeline = fn(&mut Run, &Specialization) -> Result<FoldFindings, ProblemAt>;

/// Makes one form of a stencil. Returns what folding its holes has found.
pub fn pipeline(run: &mut Run, specialization: &Specialization) -> Result<FoldFindings, ProblemAt> {
    simplify(run)?;
    let findings = fold_holes(run, specialization);
    remove_work(run);
    place_blocks(run);
    Ok(findings)
}

/// Learns what the compiler's text shows, and removes the needless jumps and blocks.
fn simplify(run: &mut Run) -> Result<(), ProblemAt> {
    run.required(Level::Jumps, empty_asm::keep_operands_alive);
    run.required(Level::Work, annotate::run);
    run.pass(Pass::Hints, hints::run);
    run.pass(Pass::Direct, direct::run).transpose()?;
    clean_up_jumps(run, Level::Jumps);
    run.pass(Pass::Constants, constants::fold_narrow);
    run.pass(Pass::Duplicate, duplicate::separate);
    Ok(())
}

fn fold_holes(run: &mut Run, specialization: &Specialization) -> FoldFindings {
    let findings = run.pass(Pass::Fold, |stencil| fold::run(stencil, specialization));
    run.pass_at(Level::Split, Pass::Unreachable, unreachable::run);
    findings.unwrap_or_default()
}

/// Removes the instructions that nothing needs, and moves those that only rare blocks need.
fn remove_work(run: &mut Run) {
    let is_split = run.settings.level == Level::Split;
    run.pass(Pass::Offsets, writebacks::run);
    run.pass(Pass::Copies, copies::run);
    run.pass(Pass::Offsets, |stencil| offsets::run(stencil, is_split));
    remove_and_sink(run);
    // What has sunk may leave reloads needless, and their spills free to follow.
    run.pass(Pass::Copies, copies::run);
    remove_and_sink(run);
    run.pass(Pass::Coalesce, coalesce::run);
    run.pass(Pass::Hoist, hoist::run);
    clean_up_jumps(run, Level::Work);
}

fn remove_and_sink(run: &mut Run) {
    run.pass(Pass::Dead, dead::run);
    run.pass(Pass::Sink, sink::run);
    clean_up_jumps(run, Level::Work);
}

/// Decides each block's section and place, and keeps each branch within its reach.
fn place_blocks(run: &mut Run) {
    run.pass(Pass::Split, split::run);
    run.pass(Pass::Arms, arms::run);
    run.pass(Pass::Pushes, pushes::run);
    run.pass(Pass::Constants, constants::mark_pairs);
    run.required(Level::Jumps, reach::bridge_far_destinations);
    // The writer needs the final odds too, for its banners and to choose the sense of each branch.
    run.required(Level::Jumps, odds::weigh);
    run.pass(Pass::Layout, order::run);
    run.pass(Pass::Duplicate, duplicate::save_jumps);
    run.required(Level::Jumps, reach::bridge_long_distances);
}

/// One round is a fixed point, since `thread` leaves no jump to a jump.
fn clean_up_jumps(run: &mut Run, level: Level) {
    run.pass_at(level, Pass::Thread, thread::run);
    run.pass_at(level, Pass::Unreachable, unreachable::run);
}
