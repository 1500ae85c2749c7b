//! Moves one function at a time, on a path or on a copy of its state, to find where the two functions line up.

use super::joins::Joins;
use crate::proof::Both;
use crate::proof::ir::{BlockId, Terminator};
use crate::proof::kernel::{Cursor, Evaluator, Kernel, Move, Next, Path, State};
use crate::support::arena::Id;
use crate::value::opcode::Opcode;
use crate::value::term::{Node, Term};

/// How many blocks one look ahead passes. A compiler moves work only a short way.
const MAX_LOOKAHEAD_BLOCKS: usize = 20;

/// A state in which a function can be moved: a path of the proof, or a copy that only serves to look ahead.
pub trait Movable {
    fn state(&self) -> &State;
    fn make<'c>(&mut self, kernel: &mut Kernel<'c>, side: usize, step: Move<'_, 'c>) -> bool;
}

impl Movable for Path {
    fn state(&self) -> &State {
        Path::state(self)
    }

    fn make<'c>(&mut self, kernel: &mut Kernel<'c>, side: usize, step: Move<'_, 'c>) -> bool {
        kernel.advance(self, side, step)
    }
}

impl Movable for State {
    fn state(&self) -> &State {
        self
    }

    fn make<'c>(&mut self, kernel: &mut Kernel<'c>, side: usize, step: Move<'_, 'c>) -> bool {
        kernel.evaluator.make(self, side, step)
    }
}

/// What the search remembers of one function on one path.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// Whether the function has just reached a join.
    pub is_at_join: bool,
    /// How often it has gone back to an earlier block since the path's cut point.
    pub laps: u8,
}

/// Why a function cannot go on alone.
#[derive(Clone, Copy)]
pub enum Stop<'c> {
    Join,
    Effect,
    /// A branch that may go either way, on this condition or its negation.
    Branch(Term),
    /// A switch, an exit or `unreachable`.
    End(&'c Terminator),
}

/// The start of a block that a function comes to without any effect.
#[derive(Clone)]
pub struct Waypoint {
    cursor: Cursor,
    is_join: bool,
    /// Whether the way there from the waypoint before flattens a branch.
    is_by_flattening: bool,
}

pub struct Mover<'c> {
    pub kernel: Kernel<'c>,
    joins: Both<Joins>,
    /// Counts the blocks that looking ahead has run, since one look may take thousands.
    pub blocks_ahead: usize,
}

impl<'c> Mover<'c> {
    pub fn new(kernel: Kernel<'c>) -> Self {
        Mover { joins: kernel.evaluator.claim().functions.map(Joins::of), kernel, blocks_ahead: 0 }
    }

    pub fn evaluator(&mut self) -> &mut Evaluator<'c> {
        &mut self.kernel.evaluator
    }

    /// Notes that a function has gone from the block `from` to where it is now.
    pub fn note_edge(&self, state: &State, side: usize, from: BlockId, progress: &mut Progress) {
        let to = state.cursors[side].block;
        *progress = Progress {
            is_at_join: self.joins[side].is_join(to),
            laps: progress.laps.saturating_add((to <= from).into()),
        };
    }

    /// Runs a function to the start of its next block, or else returns why it stopped.
    pub fn leave_block(&mut self, moved: &mut impl Movable, side: usize, progress: &mut Progress) -> Option<Stop<'c>> {
        moved.make(&mut self.kernel, side, Move::Run);
        let (evaluator, from) = (&self.kernel.evaluator, moved.state().cursors[side].block);
        let end = match evaluator.next(moved.state(), side) {
            Next::Inst(_) => return Some(Stop::Effect),
            Next::End(end) => end,
        };
        if let Terminator::Branch(condition, edges) = end
            && let condition = evaluator.term(moved.state(), side, *condition)
            && evaluator.always(condition).is_none()
        {
            let condition = evaluator.terms().polarity(condition).0;
            match self.joins[side].shared_destination(edges) {
                Some(to) if self.is_idle(moved.state(), side, to) => {
                    moved.make(&mut self.kernel, side, Move::Flatten { to, tried: &mut Vec::new() })
                }
                _ => return Some(Stop::Branch(condition)),
            };
        } else if !moved.make(&mut self.kernel, side, Move::Follow) {
            return Some(Stop::End(end));
        }
        self.note_edge(moved.state(), side, from, progress);
        None
    }

    /// Whether both sides of a branch come to the block `to` with the same values, so that flattening selects nothing.
    fn is_idle(&mut self, state: &State, side: usize, to: BlockId) -> bool {
        let mut trial = state.clone();
        let evaluator = self.evaluator();
        let has_arrived = evaluator.make(&mut trial, side, Move::Flatten { to, tried: &mut Vec::new() });
        let is_new_selection = |term: &Term| {
            matches!(evaluator.terms().node(*term), Node::Operation(Opcode::Select, ..))
                && !state.cursors[side].terms.contains(term)
        };
        has_arrived && !trial.cursors[side].terms.iter().any(is_new_selection)
    }

    /// Takes a function from its branch to the first block where both sides meet without an effect, if there is one.
    pub fn flatten(&mut self, moved: &mut impl Movable, side: usize, progress: &mut Progress) -> bool {
        // A flattening towards a block that does not exist fails at the end of its first path. The edges that it has tried by
        // then are the candidates.
        let (from, mut first_way) = (moved.state().cursors[side].block, Vec::new());
        let nowhere = BlockId::new(self.kernel.evaluator.claim().functions[side].blocks.len());
        moved.make(&mut self.kernel, side, Move::Flatten { to: nowhere, tried: &mut first_way });
        self.blocks_ahead += first_way.len() + 1;
        for candidate in first_way.into_iter().take(MAX_LOOKAHEAD_BLOCKS) {
            let mut tried = Vec::new();
            let has_arrived =
                moved.make(&mut self.kernel, side, Move::Flatten { to: candidate.block, tried: &mut tried });
            self.blocks_ahead += tried.len() + 1;
            if has_arrived {
                self.note_edge(moved.state(), side, from, progress);
                progress.is_at_join = self.joins[side].has_other_entrance(tried);
                return true;
            }
        }
        false
    }

    /// The conditions of a function's coming branches, up to its first effect or its first branch that does not flatten.
    /// The cursor stays where it is, but `state` learns the locations that are read on the way.
    pub fn coming_conditions(&mut self, state: &mut State, side: usize) -> Vec<Term> {
        let (start, progress, mut conditions) = (state.cursors[side].clone(), &mut Progress::default(), Vec::new());
        for _ in 0..MAX_LOOKAHEAD_BLOCKS {
            match self.leave_block(state, side, progress) {
                None => {}
                Some(Stop::Branch(condition)) => {
                    conditions.push(condition);
                    if !self.flatten(state, side, progress) {
                        break;
                    }
                }
                Some(_) => break,
            }
        }
        state.cursors[side] = start;
        conditions
    }

    /// The join that a function is at, and the blocks after it up to its next effect, or its next branch that the other
    /// function has too. There are none if an exit comes first.
    fn waypoints(&mut self, state: &mut State, side: usize, coming: &Both<Vec<Term>>) -> Vec<Waypoint> {
        let mut waypoints =
            vec![Waypoint { cursor: state.cursors[side].clone(), is_join: true, is_by_flattening: false }];
        let (mut own, mut progress) = (&coming[side][..], Progress::default());
        for _ in 0..MAX_LOOKAHEAD_BLOCKS {
            let is_by_flattening = match self.leave_block(state, side, &mut progress) {
                None => false,
                Some(Stop::Branch(_))
                    if is_unmatched(own, &coming[1 - side]) && self.flatten(state, side, &mut progress) =>
                {
                    own = &own[1..];
                    true
                }
                Some(Stop::End(Terminator::Exit { .. })) => return Vec::new(),
                Some(_) => break,
            };
            let cursor = state.cursors[side].clone();
            if waypoints.iter().any(|earlier| earlier.cursor.block == cursor.block) {
                break;
            }
            waypoints.push(Waypoint { cursor, is_join: progress.is_at_join, is_by_flattening });
        }
        waypoints
    }

    /// Moves both functions from their joins to the two waypoints whose values are most alike, of which at least one is a
    /// join. Of equally good pairs it takes the last. Returns whether there is any.
    pub fn go_to_like_joins(&mut self, path: &mut Path, progress: &mut Both<Progress>) -> bool {
        let mut trial = path.state().clone();
        let coming = [0, 1].map(|side| self.coming_conditions(&mut trial, side));
        let waypoints = [0, 1].map(|side| self.waypoints(&mut trial, side, &coming));
        let unshared = |own: &Waypoint, other: &Waypoint| {
            let is_in_machine = |term: &Term| trial.contents.iter().any(|(_, held)| held == term);
            own.cursor.terms.iter().filter(|term| !other.cursor.terms.contains(term) && !is_in_machine(term)).count()
        };
        let [first, second] = waypoints.each_ref().map(|list| list.iter().enumerate().rev());
        let pairs = first.flat_map(|first| second.clone().map(move |second| [first, second]));
        let best = pairs.filter(|[(_, first), (_, second)]| first.is_join || second.is_join).min_by_key(
            |[(_, first), (_, second)]| {
                (unshared(first, second) + unshared(second, first), first.is_join != second.is_join)
            },
        );
        let Some(best) = best else { return false };
        for (side, (count, _)) in best.into_iter().enumerate() {
            for waypoint in &waypoints[side][1..=count] {
                self.leave_block(path, side, &mut progress[side]);
                if waypoint.is_by_flattening {
                    self.flatten(path, side, &mut progress[side]);
                }
            }
        }
        true
    }
}

/// Whether the first of one function's coming branches has no counterpart among the other's.
pub fn is_unmatched(own: &[Term], others: &[Term]) -> bool {
    let count = |conditions: &[Term]| conditions.iter().filter(|&condition| Some(condition) == own.first()).count();
    count(own) > count(others)
}
