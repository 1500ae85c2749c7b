//! Runs two functions together on terms, along every path.
//!
//! Each runs alone until its next effect, branch or exit. Effects must then be the same, and give both the same new
//! variable. A branch forks the path, and the other function's branch on the same condition follows suit. Where both
//! come to a join, the paths that meet there are merged, so the work grows with the functions and not with their paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::ahead::{Ahead, is_unmatched, most_alike};
use super::cursor::{self, Cursor, Processor, Side, Stop};
use super::keys::{Key, Keys};
use super::merge::State;
use super::report::{Flaw, Reason, Step};
use super::{Both, origin};
use crate::arena::Arena;
use crate::cfg::Role;
use crate::contract::Live;
use crate::ir::lift::{ASSUME, STALE};
use crate::ir::{Block, BlockId, Exit, Function, Inst, Name, Op, Place, Reg, Terminator, Value, Word, split_bound};
use crate::isa::RegSet;
use crate::opcode::Opcode;
use crate::term::{Node, Term, Terms};

/// How many of a path's latest conditions it remembers.
const MAX_FACTS: usize = 4;
/// A path that has gone around more often is in a loop whose joins do not line up. It merges at a branch or a switch.
const MAX_LAPS: u8 = 2;
/// How many blocks of looking ahead cost as much of the budget as a step.
const BLOCKS_PER_STEP: usize = 32;

/// Two closed functions whose blocks are in reverse postorder.
pub struct Pair<'f, 'p, 'a> {
    pub functions: Both<&'f Function>,
    pub keys: &'f Both<Arena<Name, Key>>,
    pub table: &'f Keys<'p, 'a>,
    pub live: Live,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merging {
    /// Wherever both functions come to a join.
    AtJoins,
    /// At the most alike of the joins before each effect or shared branch, since one function may lack some. A join
    /// that heads no loop starts afresh on each trip, which keeps more of how its values relate.
    AtLikeJoins,
    /// Only once a path has gone around a loop.
    InLoops,
}

#[derive(Clone)]
struct Path {
    cursors: Both<Cursor>,
    processor: Processor,
    facts: [(Term, bool); MAX_FACTS],
    /// Its latest step, as an index of the prover's steps.
    step: Option<usize>,
}

impl Path {
    fn laps(&self) -> u8 {
        self.cursors[0].laps.max(self.cursors[1].laps)
    }
}

/// A block of each function, and whether their ends are meant rather than their starts.
type Spot = (Both<BlockId>, bool);

/// A place where paths merge: the first path that came, and the state that covers all that have.
struct Meeting {
    path: Path,
    is_at_branch: bool,
    state: State,
    is_queued: bool,
    /// Whether a path has come to it around a loop.
    heads_loop: bool,
}

pub struct Prover<'f, 'p, 'a> {
    pair: &'f Pair<'f, 'p, 'a>,
    sides: Both<Side<'f>>,
    terms: &'f mut Terms,
    merging: Merging,
    forks: Vec<Path>,
    meetings: FxHashMap<Spot, Meeting>,
    /// The meetings to go on from, earliest first, so that all paths to one have come before it goes on.
    queue: BinaryHeap<Reverse<(u32, Spot)>>,
    /// The sweep through the functions that is under way, and the meeting that it has come to.
    latest: (u32, Spot),
    /// Each fork's choice, with the step before it.
    steps: Vec<(Step, Option<usize>)>,
    /// How many steps the proof may take, with the blocks that looking ahead runs counted in.
    budget: usize,
    steps_taken: usize,
    blocks_ahead: usize,
}

/// Whether a path goes on.
type Progress = Result<bool, Reason>;

impl<'f, 'p, 'a> Prover<'f, 'p, 'a> {
    pub fn new(pair: &'f Pair<'f, 'p, 'a>, terms: &'f mut Terms, merging: Merging) -> Self {
        let sides = [0, 1].map(|side| Side::new(pair.functions[side], &pair.keys[side]));
        // Each effect and each edge takes a step, even if it has no value.
        let steps = |block: &Block| {
            block.insts.iter().filter(|inst| inst.result.is_none()).count() + block.end.edges().len().max(1)
        };
        let size = |function: &&Function| function.types.len() + function.blocks.iter().map(steps).sum::<usize>();
        let size: usize = pair.functions.iter().map(size).sum();
        let budget = 20_000 + size * if merging == Merging::InLoops { 4 } else { 64 };
        Prover {
            pair,
            sides,
            terms,
            merging,
            forks: Vec::new(),
            meetings: FxHashMap::default(),
            queue: BinaryHeap::new(),
            latest: Default::default(),
            steps: Vec::new(),
            budget,
            steps_taken: 0,
            blocks_ahead: 0,
        }
    }

    pub fn run(&mut self) -> Result<(), Flaw> {
        let cursors = [self.sides[0].start(), self.sides[1].start()];
        let mut next = Some(Path {
            cursors,
            processor: Processor { junk: self.pair.live.junk, ..Processor::default() },
            facts: [(Term::ONE, true); MAX_FACTS],
            step: None,
        });
        while let Some(mut path) = next.take().or_else(|| self.forks.pop()).or_else(|| self.resume()) {
            loop {
                match self.step(&mut path) {
                    Ok(true) => {}
                    Ok(false) => break,
                    Err(reason) => return Err(self.flaw(reason, &path)),
                }
            }
        }
        Ok(())
    }

    fn flaw(&self, reason: Reason, path: &Path) -> Flaw {
        let mut steps: Vec<_> =
            std::iter::successors(path.step, |&step| self.steps[step].1).map(|step| self.steps[step].0).collect();
        steps.reverse();
        Flaw { steps, ..Flaw::new(reason, [0, 1].map(|side| origin(self.sides[side].origin(&path.cursors[side])))) }
    }

    fn term(&self, path: &Path, side: usize, value: Value) -> Term {
        self.sides[side].term(&path.cursors[side], value)
    }

    fn step(&mut self, path: &mut Path) -> Progress {
        self.steps_taken += 1;
        if self.steps_taken + self.blocks_ahead / BLOCKS_PER_STEP > self.budget {
            return Err(Reason::TooManyPaths);
        }
        let stops = [0, 1].map(|side| {
            self.sides[side].advance(&mut path.cursors[side], &mut path.processor, self.terms, self.pair.table)
        });
        let has_looped = path.laps() > 0;
        let is_assuming = matches!(stops[1], Stop::Effect(inst) if inst.op == Op::Event(Word::new(ASSUME)));
        if self.merging == Merging::AtLikeJoins && !is_assuming && self.flatten_unmatched(path, stops) {
            return Ok(true);
        }
        match stops {
            [_, Stop::Effect(inst)] if is_assuming => {
                let (condition, is_negated) = self.terms.polarity(self.term(path, 1, inst.operands[0]));
                // Of a wider value, only that it is not zero would be known.
                let fact = (self.terms.ones(condition) == 1).then_some((condition, !is_negated));
                self.sides.iter_mut().for_each(|side| side.assumed.extend(fact));
                path.cursors[1].position += 1;
                Ok(true)
            }
            [Stop::Join, Stop::Join] if self.merging == Merging::AtLikeJoins => Ok(self.merge_at_like_joins(path)),
            [Stop::Join, Stop::Join] if has_looped || self.merging != Merging::InLoops => Ok(self.merge(path, false)),
            [Stop::Join, _] | [_, Stop::Join] => {
                path.cursors.iter_mut().for_each(|cursor| cursor.is_at_join = false);
                Ok(true)
            }
            // Whatever happens where the first cannot get is as good.
            [Stop::End(Terminator::Unreachable), _] => Ok(false),
            [Stop::End(Terminator::Branch(..)), _] | [_, Stop::End(Terminator::Branch(..))] => {
                Ok(self.branch(path, stops))
            }
            [Stop::Effect(before), Stop::Effect(after)] => self.effect(path, [before, after]).map(|()| true),
            [Stop::End(before @ Terminator::Switch(..)), Stop::End(after @ Terminator::Switch(..))] => {
                self.switch(path, [before, after]).map(|()| false)
            }
            [Stop::End(before @ Terminator::Exit { .. }), Stop::End(after @ Terminator::Exit { .. })] => {
                self.exit(path, [before, after]).map(|()| false)
            }
            _ => Err(self.unlike(path, stops)),
        }
    }

    fn ahead<'r>(&'r mut self, side: usize, processor: &'r mut Processor) -> Ahead<'r, 'f, 'p, 'a> {
        Ahead {
            side: &self.sides[side],
            processor,
            terms: self.terms,
            table: self.pair.table,
            blocks_run: &mut self.blocks_ahead,
        }
    }

    fn coming_conditions(&mut self, path: &mut Path) -> Both<Vec<Term>> {
        [0, 1].map(|side| self.ahead(side, &mut path.processor).conditions(&path.cursors[side]))
    }

    /// Returns whether one function's branch is now behind it, as selections.
    fn flatten(&mut self, path: &mut Path, side: usize) -> bool {
        let joined = self.ahead(side, &mut path.processor).flatten(&path.cursors[side]);
        joined.map(|joined| path.cursors[side] = joined).is_some()
    }

    /// Flattens a branch that the other function lacks, even if a later one there is on the same condition.
    fn flatten_unmatched(&mut self, path: &mut Path, stops: Both<Stop>) -> bool {
        let is_at_branch = stops.map(|stop| matches!(stop, Stop::End(Terminator::Branch(..))));
        is_at_branch.contains(&true) && {
            let coming = self.coming_conditions(path);
            (0..2).any(|side| {
                is_at_branch[side] && is_unmatched(&coming[side], &coming[1 - side]) && self.flatten(path, side)
            })
        }
    }

    fn merge_at_like_joins(&mut self, path: &mut Path) -> bool {
        let coming = self.coming_conditions(path);
        let joins =
            [0, 1].map(|side| self.ahead(side, &mut path.processor).joins(&path.cursors[side], &coming[1 - side]));
        let Some(cursors) = most_alike(&joins, &path.processor) else {
            path.cursors.iter_mut().for_each(|cursor| cursor.is_at_join = false);
            return true;
        };
        path.cursors = cursors;
        self.merge(path, false)
    }

    fn fact(&self, path: &Path, condition: Term) -> Option<(Term, bool)> {
        let assumed = || Some((condition, *self.sides[0].assumed.get(&condition)?));
        path.facts.iter().copied().find(|fact| fact.0 == condition).or_else(assumed)
    }

    /// The side that a selection takes on this path, if the path has decided it.
    fn selected(&self, path: &Path, value: Term) -> Term {
        let Node::Operation(Opcode::Select, _, [condition, then, otherwise]) = self.terms.node(value) else {
            return value;
        };
        self.fact(path, condition).map_or(value, |(_, holds)| if holds { then } else { otherwise })
    }

    /// Takes the branches that the path has decided, or else forks it on the first that it has not.
    fn branch(&mut self, path: &mut Path, stops: Both<Stop<'f>>) -> bool {
        let branches = [0, 1].map(|side| match stops[side] {
            Stop::End(Terminator::Branch(condition, edges)) => {
                Some((self.terms.polarity(self.term(path, side, *condition)), edges))
            }
            _ => None,
        });
        let conditions = branches.map(|branch| branch.map(|((condition, _), _)| condition));
        // Both move on from such a meeting, so neither can loop for ever while the other waits.
        let patience = if self.merging == Merging::AtLikeJoins { MAX_LAPS } else { 0 };
        if path.laps() > patience && conditions[0] == conditions[1] {
            return self.merge(path, true);
        }
        let known = conditions.iter().flatten().find_map(|&condition| self.fact(path, condition));
        // One may branch where the other selects.
        let is_lone = |side: usize| known.is_none() && conditions[0] != conditions[1] && conditions[side].is_some();
        if self.merging != Merging::AtLikeJoins && (0..2).any(|side| is_lone(side) && self.flatten(path, side)) {
            return true;
        }
        let condition = known.map_or(conditions[0].or(conditions[1]).unwrap_or_default(), |fact| fact.0);
        let mut take = |holds: bool| {
            let mut step = [None; 2];
            let cursors = [0, 1].map(|side| match branches[side].filter(|_| conditions[side] == Some(condition)) {
                Some(((_, is_negated), edges)) => {
                    step[side] = origin(self.sides[side].origin(&path.cursors[side]))
                        .map(|branch| (branch, Some(holds != is_negated)));
                    self.sides[side].follow(&path.cursors[side], &edges[usize::from(holds == is_negated)])
                }
                None => path.cursors[side].clone(),
            });
            self.steps.push((step, path.step));
            let mut facts = path.facts;
            facts.rotate_right(1);
            facts[0] = (condition, holds);
            Path { cursors, processor: path.processor.clone(), facts, step: Some(self.steps.len() - 1) }
        };
        let (first, second) = (take(known.is_none_or(|fact| fact.1)), known.is_none().then(|| take(false)));
        self.forks.extend(second);
        *path = first;
        true
    }

    fn switch(&mut self, path: &Path, ends: Both<&'f Terminator>) -> Result<(), Reason> {
        let [Terminator::Switch(a, labels, edges), Terminator::Switch(b, other_labels, other_edges)] = ends else {
            unreachable!("both are switches")
        };
        if self.term(path, 0, *a) != self.term(path, 1, *b) {
            return Err(Reason::Operand { of: "indirect jump".to_owned(), what: "destination".to_owned() });
        }
        let others: FxHashMap<_, _> =
            other_labels.iter().map(|&label| Some(self.sides[1].key(label))).chain([None]).zip(other_edges).collect();
        for (key, edge) in labels.iter().map(|&label| Some(self.sides[0].key(label))).chain([None]).zip(edges) {
            let other = others.get(&key).ok_or_else(|| {
                Reason::Data(key.map(|key| self.pair.table.name(key).into_owned()).unwrap_or_default())
            })?;
            let mut cursors =
                [self.sides[0].follow(&path.cursors[0], edge), self.sides[1].follow(&path.cursors[1], other)];
            cursors.iter_mut().for_each(|cursor| cursor.is_at_join |= path.laps() > MAX_LAPS);
            let arm = |side: usize| origin(self.sides[side].origin(&cursors[side])).map(|start| (start, None));
            self.steps.push(([arm(0), arm(1)], path.step));
            self.forks.push(Path {
                cursors,
                processor: path.processor.clone(),
                facts: path.facts,
                step: Some(self.steps.len() - 1),
            });
        }
        Ok(())
    }

    fn effect(&mut self, path: &mut Path, insts: Both<&'f Inst>) -> Result<(), Reason> {
        let [(own, bound), (other, other_bound)] = insts.map(|inst| split_bound(&inst.operands, inst.op.places()));
        let [types, other_types] = self.pair.functions.map(|function| &function.types);
        let is_alike = match (&insts[0].op, &insts[1].op) {
            (Op::Call(_), Op::Call(_)) => true,
            (Op::Opaque(a, _), Op::Opaque(b, _)) => {
                self.pair.functions[0].names[*a] == self.pair.functions[1].names[*b]
            }
            (a, b) => a == b,
        };
        let stops = insts.map(Stop::Effect);
        if !is_alike || own.len() != other.len() {
            return Err(self.unlike(path, stops));
        }
        let differs =
            |prover: &Self, path: &Path, what: String| Reason::Operand { of: prover.describe(path, 0, stops[0]), what };
        if insts[0].result.map(|result| types[result]) != insts[1].result.map(|result| other_types[result])
            || own.iter().zip(other).any(|(&a, &b)| types[a] != other_types[b])
        {
            return Err(differs(self, path, "width".to_owned()));
        }
        if let Some(index) =
            (0..own.len()).find(|&index| self.term(path, 0, own[index]) != self.term(path, 1, other[index]))
        {
            return Err(differs(
                self,
                path,
                if index == 1 && matches!(insts[0].op, Op::Store(_)) { "value" } else { "address" }.to_owned(),
            ));
        }
        if let Op::Call(_) | Op::Opaque(..) = insts[0].op {
            let places = [(insts[0].op.places(), bound), (insts[1].op.places(), other_bound)];
            self.places(path, places, RegSet::all(self.pair.functions[0].arch))
                .map_err(|place| differs(self, path, place))?;
            path.processor.held.clear();
            path.processor.junk = RegSet::EMPTY;
        }
        let result = insts[0].result.map(|result| self.terms.variable(types[result].mask()));
        for cursor in &mut path.cursors {
            cursor.terms.extend(result);
            cursor.position += 1;
        }
        Ok(())
    }

    /// Compares the live registers, and the slots that the first function lists. Returns the name of one that differs.
    fn places(&mut self, path: &mut Path, bound: Both<(&[Place], &[Value])>, live: RegSet) -> Result<(), String> {
        let arch = self.pair.functions[0].arch;
        let mut regs: Both<[Option<Term>; Reg::COUNT]> = [[None; Reg::COUNT]; 2];
        let mut listed = RegSet::EMPTY;
        for (side, (places, values)) in bound.into_iter().enumerate() {
            for (&place, &value) in places.iter().zip(values) {
                if let Place::Reg(reg) = place {
                    regs[side][reg.index()] = Some(self.term(path, side, value));
                    listed.insert(reg);
                }
            }
        }
        for reg in listed & live {
            let [before, after] = [0, 1].map(|side| {
                regs[side][reg.index()].unwrap_or_else(|| path.processor.get(reg, reg.ty(arch), self.terms))
            });
            let [before, after] = [before, after].map(|value| self.selected(path, value));
            (before == after || path.processor.is_junk(before, Place::Reg(reg)))
                .then_some(())
                .ok_or_else(|| Place::Reg(reg).describe(arch))?;
        }
        for (&place, &value) in bound[0].0.iter().zip(bound[0].1) {
            let (Place::Stack(offset) | Place::Result(offset) | Place::Argument(offset)) = place else { continue };
            let (term, ty) = (self.term(path, 0, value), self.pair.functions[0].types[value]);
            if bound[1].0.iter().position(|&other| other == place).map(|index| self.term(path, 1, bound[1].1[index]))
                != Some(term)
            {
                let slot = self.terms.constant(offset.into());
                let is_open = match place {
                    Place::Stack(_) => {
                        term == self.terms.apply(Word::new(STALE), ty, [slot]) || path.processor.is_junk(term, place)
                    }
                    _ => matches!(place, Place::Result(_)) && cursor::is_unset(self.terms, term, ty),
                };
                is_open.then_some(()).ok_or_else(|| place.describe(arch))?;
            }
        }
        Ok(())
    }

    /// How an exit leaves, with a jump to the continuation's symbol taken for what it is, and the address it jumps to.
    fn way_out(&self, path: &Path, side: usize, end: &Terminator) -> (Exit, Option<Term>, Role) {
        let Terminator::Exit { exit, operands, .. } = end else { unreachable!("it is an exit") };
        let target = (*exit == Exit::Jump).then(|| self.term(path, side, operands[0]));
        match target.and_then(|target| cursor::symbol(self.terms, target)).map(|key| self.pair.table.entries[key].role)
        {
            Some(Role::End) => (Exit::Continue, None, Role::End),
            Some(Role::Continuation) => (Exit::Continue, target, Role::Continuation),
            role => (*exit, target, role.unwrap_or_default()),
        }
    }

    fn exit(&mut self, path: &mut Path, ends: Both<&'f Terminator>) -> Result<(), Reason> {
        let [(exit, target, role), (other_exit, other_target, _)] =
            [0, 1].map(|side| self.way_out(path, side, ends[side]));
        if exit != other_exit || target.zip(other_target).is_some_and(|(a, b)| a != b) {
            return Err(self.unlike(path, ends.map(Stop::End)));
        }
        let [(bound, spent), (other_bound, _)] = ends.map(|end| match end {
            Terminator::Exit { places, operands, spent, .. } => {
                ((&places[..], split_bound(operands, places).1), *spent)
            }
            _ => unreachable!("it is an exit"),
        });
        let live = if exit == Exit::Continue {
            self.pair.live.at_continuation().onward(spent)
        } else if role == Role::Exit {
            self.pair.table.onward(self.pair.live, target.and_then(|target| cursor::symbol(self.terms, target)), spent)
        } else {
            self.pair.live.all
        };
        self.places(path, [bound, other_bound], live)
            .map_err(|what| Reason::Operand { of: self.describe(path, 0, Stop::End(ends[0])), what })
    }

    fn unlike(&self, path: &Path, stops: Both<Stop>) -> Reason {
        Reason::Unlike([0, 1].map(|side| self.describe(path, side, stops[side])))
    }

    fn describe(&self, path: &Path, side: usize, stop: Stop) -> String {
        let name = |term: Term| {
            cursor::symbol(self.terms, term).map_or("a computed address".into(), |key| self.pair.table.name(key))
        };
        match stop {
            Stop::Effect(inst) => match inst.op {
                Op::Call(_) => format!("call to {}", name(self.term(path, side, inst.operands[0]))),
                Op::Load(access) | Op::Store(access) => {
                    format!(
                        "{}{}",
                        if access == crate::ir::Access::Atomic { "atomic " } else { "" },
                        if inst.result.is_some() { "load" } else { "store" }
                    )
                }
                Op::Event(event) => format!("`{event}`"),
                _ => "opaque instruction".to_owned(),
            },
            Stop::End(end @ Terminator::Exit { .. }) => match self.way_out(path, side, end) {
                (_, Some(target), _) => format!("exit to {}", name(target)),
                (Exit::Continue, ..) => "exit to the continuation".to_owned(),
                (Exit::Return, ..) => "return".to_owned(),
                _ => "trap".to_owned(),
            },
            Stop::End(Terminator::Switch(..)) => "indirect jump".to_owned(),
            _ => "end of the function".to_owned(),
        }
    }

    /// The values that a path carries through a meeting, as their sides and places there.
    fn carried(sides: &Both<Side<'f>>, path: &Path, is_at_branch: bool) -> Vec<(usize, Value)> {
        let mut values = Vec::new();
        for (side, cursor) in path.cursors.iter().enumerate() {
            let block = sides[side].block(cursor);
            if is_at_branch {
                values.extend(block.end.uses().map(|value| (side, value)))
            } else {
                values.extend(block.params.iter().map(|&value| (side, value)))
            }
        }
        values
    }

    /// Ends a path at a meeting, which goes on later unless it covers the path already.
    fn merge(&mut self, path: &mut Path, is_at_branch: bool) -> bool {
        let (key, arch) =
            ((path.cursors.each_ref().map(|cursor| cursor.block), is_at_branch), self.pair.functions[0].arch);
        let carried = Self::carried(&self.sides, path, is_at_branch).into_iter();
        let mut arriving: Vec<_> = carried
            .map(|(side, value)| (self.term(path, side, value), self.pair.functions[side].types[value].mask()))
            .collect();
        let has_looped = path.laps() > 0;
        // A new trip waits until the last has gone through, so that no join mixes the two.
        let sweep = self.latest.0 + u32::from(self.merging == Merging::AtLikeJoins && key <= self.latest.1);
        // A state that has gone on is proved, so nothing is lost with it.
        let stays = |meeting: &&mut Meeting| {
            meeting.is_queued || meeting.heads_loop || has_looped || self.merging != Merging::AtLikeJoins
        };
        let Some(meeting) = self.meetings.get_mut(&key).filter(stays) else {
            let state = State::new(
                arriving
                    .iter()
                    .map(|&(term, _)| term)
                    .chain(path.processor.held.iter().map(|&(_, term)| term))
                    .collect(),
            );
            self.meetings.insert(
                key,
                Meeting { path: path.clone(), is_at_branch, state, is_queued: true, heads_loop: has_looped },
            );
            self.queue.push(Reverse((sweep, key)));
            return false;
        };
        let held = meeting
            .path
            .processor
            .held
            .iter()
            .map(|&(reg, _)| (path.processor.get(reg, reg.ty(arch), self.terms), reg.ty(arch).mask()));
        arriving.extend(held);
        meeting.heads_loop |= has_looped;
        if meeting.state.cover(&arriving, self.terms) && !std::mem::replace(&mut meeting.is_queued, true) {
            self.queue.push(Reverse((sweep, key)));
        }
        false
    }

    fn resume(&mut self) -> Option<Path> {
        self.latest = self.queue.pop()?.0;
        let meeting = self.meetings.get_mut(&self.latest.1)?;
        meeting.is_queued = false;
        let mut path = Path { facts: [(Term::ONE, true); MAX_FACTS], ..meeting.path.clone() };
        // Another path may have come here through a call.
        path.processor.junk = RegSet::EMPTY;
        let mut terms = meeting.state.terms.iter().copied();
        for ((side, value), term) in
            Self::carried(&self.sides, &meeting.path, meeting.is_at_branch).into_iter().zip(&mut terms)
        {
            path.cursors[side].terms[self.sides[side].place(value)] = term;
        }
        path.processor.held.iter_mut().zip(terms).for_each(|(held, term)| held.1 = term);
        path.cursors.iter_mut().for_each(|cursor| (cursor.is_at_join, cursor.laps) = (false, 0));
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cfg::Program;
    use crate::ir::lift::{self, Promises};
    use crate::{Names, Options};

    /// One function branches where the other selects, so the proof looks ahead at each step.
    #[test]
    fn looking_ahead_is_charged_to_the_budget() {
        let file = |step: &str| {
            let steps: String = (0..30).map(|bit| format!("tst x0, #{}\n{step}\n", 1 << bit)).collect();
            format!(".type _JIT_ENTRY, @function\n_JIT_ENTRY:\n{steps}mov x3, #0\nb _JIT_CONTINUE\n")
        };
        let texts = ["b.eq 1f\nadd x1, x1, x2\n1:", "add x3, x1, x2\ncsel x1, x1, x3, eq"];
        let texts = texts.map(file);
        let mut programs =
            texts.each_ref().map(|text| Program::read(text.as_bytes(), None, &Names::default()).unwrap());
        let live = programs[0].bind(None).unwrap();
        let programs = programs.each_ref();
        let functions = programs.map(|program| program.function(program.entries[0].1).unwrap().unwrap());
        let promises = Promises::new(&Options::default(), programs[0].target());
        let lifted = lift::together([0, 1].map(|side| (programs[side], &functions[side])), &promises, false);
        let mut table = Keys::new(programs);
        let keys = [0, 1].map(|side| lifted[side].symbols.iter().map(|&symbol| table.of(side, symbol)).collect());
        let pair = Pair { functions: [&lifted[0].function, &lifted[1].function], keys: &keys, table: &table, live };
        let run = |budget| {
            let mut terms = Terms::default();
            let mut prover = Prover { budget, ..Prover::new(&pair, &mut terms, Merging::AtLikeJoins) };
            (prover.run().map_err(|flaw| *flaw.reason), prover.steps_taken, prover.blocks_ahead)
        };

        let (verdict, steps, blocks) = run(usize::MAX);
        assert_eq!(verdict, Ok(()));
        assert!(blocks / BLOCKS_PER_STEP > steps, "{blocks} blocks in {steps} steps");
        assert_eq!(run(steps + blocks / BLOCKS_PER_STEP).0, Ok(()));
        assert_eq!(run(steps).0, Err(Reason::TooManyPaths));
    }
}
