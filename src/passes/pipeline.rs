//! The order of the passes.
//!
//! Each pass runs a fixed number of times and takes about linear time, so the pipeline ends. A pass that needs the
//! blocks' odds estimates them itself.
//!
//! [`Run::pass`] runs a pass unless it is skipped or the layout rules it out. [`Run::pass_at`] does so only from a given
//! [`Level`] on, and [`Run::required`] runs a step that cannot be skipped.

use super::aarch64::{constants, writebacks};
use super::control::{direct, duplicate, hints, hoist, thread, unreachable};
use super::layout::{arms, order, reach, split};
use super::values::{annotate, coalesce, copies, dead, empty_asm, fold, offsets, sink};
use super::variants::{FoldFindings, Specialization};
use super::x86::pushes;
use super::{Level, Pass, Run};
use crate::stencil::{ProblemAt, odds};

/// The type of [`pipeline`]. Tests supply their own, with a wrong pass added, to check that the proof catches it.
pub type Pipeline = fn(&mut Run, &Specialization) -> Result<FoldFindings, ProblemAt>;

/// Turns the stencil into the form that `specialization` describes. Returns what `fold` found, from which the variants
/// are chosen.
pub fn pipeline(run: &mut Run, specialization: &Specialization) -> Result<FoldFindings, ProblemAt> {
    simplify(run)?;
    let findings = fold_holes(run, specialization);
    remove_work(run);
    place_blocks(run);
    Ok(findings)
}

/// Annotates the stencil while it is still as the compiler wrote it, and then simplifies its control flow.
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

/// Folds formulas into instructions, and removes the blocks that the branches decided by `specialization` no longer
/// reach.
fn fold_holes(run: &mut Run, specialization: &Specialization) -> FoldFindings {
    let findings = run.pass(Pass::Fold, |stencil| fold::run(stencil, specialization));
    run.pass_at(Level::Split, Pass::Unreachable, unreachable::run);
    findings.unwrap_or_default()
}

/// Removes the instructions that nothing needs, and moves those that only rare blocks need.
fn remove_work(run: &mut Run) {
    let is_split = run.settings.level == Level::Split;
    // AArch64's pre-indexed accesses hide additions, so `offsets` starts by taking those out.
    run.pass(Pass::Offsets, writebacks::run);
    run.pass(Pass::Copies, copies::run);
    run.pass(Pass::Offsets, |stencil| offsets::run(stencil, is_split));
    remove_and_sink(run);
    // Sinking may make reloads redundant. Once those are gone, their spills can sink too.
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
    // `layout` needs fresh odds, and so does the writer, for its banners and to choose the sense of each branch.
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
