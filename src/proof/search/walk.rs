//! Walks every path of two functions, and applies the kernel's rules along it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::lookahead::{Mover, Progress, Stop, is_unmatched};
use super::meeting::Generalization;
use crate::asm::StatementId;
use crate::proof::Both;
use crate::proof::ir::{Block, BlockId, Function, Terminator};
use crate::proof::kernel::{CutId, Evaluator, Goal, Kernel, Mismatch, Move, Next, Path, State};
use crate::proof::verdict::Fork;
use crate::support::arena::Id;

/// A path that has taken more back edges than this is in a loop whose joins do not line up. It is then generalized wherever it is.
const MAX_LAPS: u8 = 2;
/// The steps that any proof may take, which is enough to walk a small stencil's paths one by one.
const BASE_BUDGET: usize = 20_000;
/// How many blocks of looking ahead cost as much of the budget as one step.
const BLOCKS_PER_STEP: usize = 32;

/// Where paths are generalized. They are tried in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strategy {
    /// Wherever both functions come to a join.
    AtJoins,
    /// Only once a path has gone around a loop. This forgets least, but may take exponential time.
    InLoops,
    /// At the most alike of the joins before each effect or shared branch, since one function may lack some. A join that
    /// heads no loop starts afresh on each trip, which keeps more of how its values relate.
    AtLikeJoins,
}

impl Strategy {
    /// The further steps that a proof may take for each value, effect and edge of the functions.
    fn budget_per_unit(self) -> usize {
        // A join is walked again each time that its state is widened. Walking all paths either ends soon or never.
        if self == Strategy::InLoops { 4 } else { 64 }
    }
}

/// Where a search has failed.
pub struct Stuck<'c> {
    /// The rule that did not apply, unless the budget ran out.
    pub mismatch: Option<Mismatch>,
    pub state: State,
    pub evaluator: Evaluator<'c>,
    /// The choices that lead to the state.
    pub forks: Vec<Fork>,
}

/// Tries each strategy. A failure is that of the strategy which forgets least, unless that one ran out of budget.
pub fn prove<'c>(goal: &'c Goal<'c>) -> Result<(), Box<Stuck<'c>>> {
    let attempt = |strategy| Search::new(goal, strategy).run();
    attempt(Strategy::AtJoins).or_else(|coarse| {
        attempt(Strategy::InLoops).or_else(|exact| {
            attempt(Strategy::AtLikeJoins).map_err(|_| if exact.mismatch.is_some() { exact } else { coarse })
        })
    })
}

/// A path, and what the search remembers of it.
struct Walker {
    path: Path,
    progress: Both<Progress>,
    /// Its latest choice, as an index of the search's forks.
    fork: Option<usize>,
}

impl Walker {
    fn laps(&self) -> u8 {
        self.progress[0].laps.max(self.progress[1].laps)
    }
}

/// A block of each function, and a position in each. The blocks are in reverse postorder, so an earlier spot is smaller.
type Spot = (Both<BlockId>, Both<usize>);

/// A spot where paths are generalized.
struct Meeting {
    generalization: Generalization,
    /// The cut point for the generalization as it is now, unless paths are waiting for a new one.
    cut: Option<CutId>,
    waiting: Vec<Path>,
    /// The latest choice of the first path that came.
    fork: Option<usize>,
    /// Whether a path has come to it around a loop.
    heads_loop: bool,
}

struct FailedStep {
    mismatch: Option<Mismatch>,
    state: State,
    fork: Option<usize>,
}

struct Search<'c> {
    mover: Mover<'c>,
    strategy: Strategy,
    /// The paths to walk next.
    pending: Vec<Walker>,
    meetings: FxHashMap<Spot, Meeting>,
    /// The meetings to go on from, by sweep and then earliest first, so that all paths to one have come before it goes on.
    queue: BinaryHeap<Reverse<(u32, Spot)>>,
    /// The sweep through the functions that is under way, and the meeting that it has come to.
    latest: (u32, Spot),
    /// Each choice at a branch or a switch, with the choice before it.
    forks: Vec<(Fork, Option<usize>)>,
    /// How many steps it may take, with the blocks that looking ahead runs counted in.
    budget: usize,
    steps_taken: usize,
}

/// The walker, if its path goes on. `None` once the path has ended or waits at a meeting.
type Stepped = Result<Option<Walker>, Box<FailedStep>>;

fn size(function: &Function) -> usize {
    let steps = |block: &Block| {
        block.insts.iter().filter(|inst| inst.result.is_none()).count() + block.end.edges().len().max(1)
    };
    function.types.len() + function.blocks.iter().map(steps).sum::<usize>()
}

impl<'c> Search<'c> {
    fn new(goal: &'c Goal<'c>, strategy: Strategy) -> Self {
        let (kernel, path) = Kernel::start(goal);
        let claim = *kernel.evaluator.claim();
        Search {
            mover: Mover::new(kernel),
            strategy,
            pending: vec![Walker { path, progress: Default::default(), fork: None }],
            meetings: FxHashMap::default(),
            queue: BinaryHeap::new(),
            latest: Default::default(),
            forks: Vec::new(),
            budget: BASE_BUDGET + strategy.budget_per_unit() * claim.functions.map(size).iter().sum::<usize>(),
            steps_taken: 0,
        }
    }

    fn run(mut self) -> Result<(), Box<Stuck<'c>>> {
        let Err(failure) = self.walk_all() else {
            self.mover.kernel.finish();
            return Ok(());
        };
        let FailedStep { mismatch, state, fork } = *failure;
        let mut forks: Vec<_> =
            std::iter::successors(fork, |&fork| self.forks[fork].1).map(|fork| self.forks[fork].0).collect();
        forks.reverse();
        Err(Box::new(Stuck { mismatch, state, evaluator: self.mover.kernel.into_evaluator(), forks }))
    }

    fn walk_all(&mut self) -> Result<(), Box<FailedStep>> {
        loop {
            let mut next = match (self.pending.pop(), self.queue.peek()) {
                (None, None) => return Ok(()),
                (None, Some(_)) => self.resume()?,
                (pending, _) => pending,
            };
            while let Some(walker) = next {
                next = self.step(walker)?;
            }
        }
    }

    fn step(&mut self, mut walker: Walker) -> Stepped {
        let fork = walker.fork;
        let failed = |(mismatch, state)| Box::new(FailedStep { mismatch: Some(mismatch), state, fork });
        self.steps_taken += 1;
        if self.steps_taken + self.mover.blocks_ahead / BLOCKS_PER_STEP > self.budget {
            return Err(Box::new(FailedStep { mismatch: None, state: walker.path.state().clone(), fork }));
        }
        let stops = [0, 1].map(|side| self.run_alone(&mut walker, side));
        if self.strategy == Strategy::AtLikeJoins && self.flatten_unmatched(&mut walker, stops) {
            return Ok(Some(walker));
        }
        match stops {
            [Stop::Join, Stop::Join] if self.meets_at_joins(&mut walker) => self.meet(walker),
            [Stop::Join, _] | [_, Stop::Join] => {
                walker.progress.iter_mut().for_each(|progress| progress.is_at_join = false);
                return Ok(Some(walker));
            }
            [Stop::End(Terminator::Unreachable), _] => self.mover.kernel.leave(walker.path).map_err(failed)?,
            [Stop::Branch(_), _] | [_, Stop::Branch(_)] => return Ok(self.branch(walker, stops)),
            [Stop::Effect, _] => {
                let performed = self.mover.kernel.perform(&mut walker.path);
                performed.map_err(|mismatch| failed((mismatch, walker.path.state().clone())))?;
                return Ok(Some(walker));
            }
            [Stop::End(Terminator::Switch(..)), _] => self.switch(walker).map_err(failed)?,
            [Stop::End(_), _] => self.mover.kernel.leave(walker.path).map_err(failed)?,
        }
        Ok(None)
    }

    fn run_alone(&mut self, walker: &mut Walker, side: usize) -> Stop<'c> {
        while !walker.progress[side].is_at_join {
            if let Some(stop) = self.mover.leave_block(&mut walker.path, side, &mut walker.progress[side]) {
                return stop;
            }
        }
        Stop::Join
    }

    /// Whether a path whose functions are both at joins is to be generalized. It may first move them on.
    fn meets_at_joins(&mut self, walker: &mut Walker) -> bool {
        match self.strategy {
            Strategy::AtJoins => true,
            Strategy::InLoops => walker.laps() > 0,
            Strategy::AtLikeJoins => self.mover.go_to_like_joins(&mut walker.path, &mut walker.progress),
        }
    }

    fn flatten(&mut self, walker: &mut Walker, side: usize) -> bool {
        self.mover.flatten(&mut walker.path, side, &mut walker.progress[side])
    }

    /// Flattens a branch that the other function lacks, even if a later one there is on the same condition.
    fn flatten_unmatched(&mut self, walker: &mut Walker, stops: Both<Stop>) -> bool {
        let is_at_branch = stops.map(|stop| matches!(stop, Stop::Branch(_)));
        if !is_at_branch.contains(&true) {
            return false;
        }
        let mut trial = walker.path.state().clone();
        let coming = [0, 1].map(|side| self.mover.coming_conditions(&mut trial, side));
        (0..2).any(|side| {
            is_at_branch[side] && is_unmatched(&coming[side], &coming[1 - side]) && self.flatten(walker, side)
        })
    }

    /// Takes the branches that the path's conditions decide, or else splits the path on the first branch.
    fn branch(&mut self, mut walker: Walker, stops: Both<Stop>) -> Option<Walker> {
        let conditions = stops.map(|stop| if let Stop::Branch(condition) = stop { Some(condition) } else { None });
        let is_shared = conditions[0] == conditions[1];
        if is_shared && walker.laps() > if self.strategy == Strategy::AtLikeJoins { MAX_LAPS } else { 0 } {
            self.meet(walker);
            return None;
        }
        let known = walker.path.state().conditions;
        let decided = conditions.into_iter().flatten().find(|&it| self.mover.evaluator().decide(known, it).is_some());
        // One function may branch where the other selects.
        let may_flatten = decided.is_none() && !is_shared && self.strategy != Strategy::AtLikeJoins;
        if may_flatten && (0..2).any(|side| conditions[side].is_some() && self.flatten(&mut walker, side)) {
            return Some(walker);
        }
        let condition = decided.or(conditions[0]).or(conditions[1]);
        let sides = conditions.map(|own| own == condition);
        if let (None, Some(condition)) = (decided, condition) {
            let mut other = Walker { path: self.mover.kernel.split(&mut walker.path, condition), ..walker };
            self.take_branches(&mut other, sides);
            self.pending.push(other);
        }
        self.take_branches(&mut walker, sides);
        Some(walker)
    }

    /// Moves some of the functions past their branches, which the path's conditions decide.
    fn take_branches(&mut self, walker: &mut Walker, sides: Both<bool>) {
        let mut fork = Fork::default();
        for side in (0..2).filter(|&side| sides[side]) {
            let (state, evaluator) = (walker.path.state(), self.mover.evaluator());
            let (from, origin) = (state.cursors[side].block, statement_at(evaluator, state, side));
            if let Next::End(&Terminator::Branch(condition, _)) = evaluator.next(state, side) {
                fork[side] = Some((origin, evaluator.decide(state.conditions, evaluator.term(state, side, condition))));
            }
            self.mover.kernel.advance(&mut walker.path, side, Move::Follow);
            self.mover.note_edge(walker.path.state(), side, from, &mut walker.progress[side]);
        }
        self.forks.push((fork, walker.fork.replace(self.forks.len())));
    }

    #[expect(clippy::result_large_err, reason = "it passes on the kernel's error")]
    fn switch(&mut self, walker: Walker) -> Result<(), (Mismatch, State)> {
        let (from, must_meet) =
            (walker.path.state().cursors.each_ref().map(|cursor| cursor.block), walker.laps() > MAX_LAPS);
        for path in self.mover.kernel.switch(walker.path)? {
            let mut progress = walker.progress;
            let fork = [0, 1].map(|side| {
                self.mover.note_edge(path.state(), side, from[side], &mut progress[side]);
                progress[side].is_at_join |= must_meet;
                Some((statement_at(&self.mover.kernel.evaluator, path.state(), side), None))
            });
            self.pending.push(Walker { path, progress, fork: Some(self.forks.len()) });
            self.forks.push((fork, walker.fork));
        }
        Ok(())
    }

    /// Closes a path at the cut point of its spot if that covers it, and else lets it wait there for a new one.
    fn meet(&mut self, walker: Walker) {
        let (has_looped, Walker { mut path, fork, .. }) = (walker.laps() > 0, walker);
        let cursors = path.state().cursors.each_ref();
        let spot = (cursors.map(|cursor| cursor.block), cursors.map(|cursor| cursor.position));
        let starts_afresh = self.strategy == Strategy::AtLikeJoins;
        // A new trip waits until the last has gone through, so that no join mixes the two.
        let sweep = self.latest.0 + u32::from(starts_afresh && spot <= self.latest.1);
        let is_kept =
            |meeting: &&mut Meeting| !starts_afresh || meeting.cut.is_none() || meeting.heads_loop || has_looped;
        let Some(meeting) = self.meetings.get_mut(&spot).filter(is_kept) else {
            let generalization = Generalization::of(path.state(), self.mover.evaluator());
            self.meetings
                .insert(spot, Meeting { generalization, cut: None, waiting: vec![path], fork, heads_loop: has_looped });
            return self.queue.push(Reverse((sweep, spot)));
        };
        meeting.heads_loop |= has_looped;
        if let Some(cut) = meeting.cut {
            let Err(uncovered) = self.mover.kernel.close(path, cut) else { return };
            (path, meeting.cut) = (uncovered, None);
            self.queue.push(Reverse((sweep, spot)));
        }
        meeting.generalization.cover(path.state(), self.mover.evaluator());
        meeting.waiting.push(path);
    }

    /// Makes a cut point for the next meeting, closes the paths that wait there, and goes on from it.
    fn resume(&mut self) -> Stepped {
        let Some(Reverse(next)) = self.queue.pop() else { return Ok(None) };
        self.latest = next;
        let meeting = self.meetings.get_mut(&next.1).expect("a spot is queued with its meeting");
        let Generalization { state, first_variable } = &meeting.generalization;
        let (cut, path) = self.mover.kernel.cut(state.clone(), *first_variable);
        meeting.cut = Some(cut);
        for waiting in std::mem::take(&mut meeting.waiting) {
            if let Err(uncovered) = self.mover.kernel.close(waiting, cut) {
                return Err(Box::new(FailedStep {
                    mismatch: None,
                    state: uncovered.state().clone(),
                    fork: meeting.fork,
                }));
            }
        }
        Ok(Some(Walker { path, progress: Default::default(), fork: meeting.fork }))
    }
}

/// The statement of assembly that each function has reached.
fn statement_at(evaluator: &Evaluator, state: &State, side: usize) -> StatementId {
    let origin = match evaluator.next(state, side) {
        Next::Inst(inst) => inst.origin,
        Next::End(_) => evaluator.block(side, &state.cursors[side]).origin,
    };
    StatementId::new(origin as usize)
}

impl Stuck<'_> {
    pub fn statements(&self) -> Both<StatementId> {
        [0, 1].map(|side| statement_at(&self.evaluator, &self.state, side))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Names;
    use crate::file::{File, Reading};
    use crate::proof::code::LiftedPair;
    use crate::proof::keys::Keys;
    use crate::proof::lift;

    /// One function branches where the other selects, so the search looks ahead at each step.
    #[test]
    fn looking_ahead_is_charged_to_the_budget() {
        let file = |step: &str| {
            let steps: String = (0..30).map(|bit| format!("tst x0, #{}\n{step}\n", 1 << bit)).collect();
            format!(".type _JIT_ENTRY, @function\n_JIT_ENTRY:\n{steps}mov x3, #0\nb _JIT_CONTINUE\n")
        };
        let texts = ["b.eq 1f\nadd x1, x1, x2\n1:", "add x3, x1, x2\ncsel x1, x1, x3, eq"].map(file);
        let files =
            texts.each_ref().map(|text| File::read(text.as_bytes(), &Reading::plain(None, &Names::default())).unwrap());
        let stencils = files.each_ref().map(|file| file.function(file.entries[0].1).unwrap().unwrap().stencil);
        let mut table = Keys::new(files.each_ref());
        let pair = LiftedPair::new(lift::undeclared(stencils.each_ref()), stencils.each_ref(), &mut table);
        let goal = Goal::new(pair.claim(&table));
        let run = |budget| {
            let mut search = Search { budget, ..Search::new(&goal, Strategy::AtLikeJoins) };
            (search.walk_all().map_err(|failure| failure.mismatch), search.steps_taken, search.mover.blocks_ahead)
        };

        let (verdict, steps, blocks) = run(usize::MAX);
        assert_eq!(verdict, Ok(()));
        assert!(blocks / BLOCKS_PER_STEP > steps, "{blocks} blocks in {steps} steps");
        assert_eq!(run(steps + blocks / BLOCKS_PER_STEP).0, Ok(()));
        assert_eq!(run(steps).0, Err(None));
    }
}
