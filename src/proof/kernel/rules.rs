//! The rules of the proof. The module above argues why they are sound.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::{Claim, Conditions, Cursor, Evaluator, Location, Mismatch, Move, Next, State};
use crate::proof::ir::{ASSUME, Function, Op, Terminator};
use crate::support::arena::{Arena, id};
use crate::value::term::{Node, Term};

id!(
    /// A cut point. A newer one has a greater id.
    CutId
);

/// An open obligation: to show that all configurations of a state are safe. It cannot be cloned or edited.
#[must_use]
pub struct Path {
    /// The id of the kernel that has opened it, which alone may work on it.
    kernel: u64,
    state: State,
    /// The cut point that it descends from, unless it descends from the start.
    cut: Option<CutId>,
}

impl Path {
    pub fn state(&self) -> &State {
        &self.state
    }
}

struct Cut {
    state: State,
    /// The variables from this term on are the cut point's *pattern variables*, which stand for whatever a path has in
    /// their places. Any older term stands for itself.
    first_pattern_variable: Term,
}

/// Evidence that a claim holds. Only the kernel can make it.
#[derive(Debug)]
pub struct Proved(pub(super) ());

/// A claim that trusted code wants proved. Only a kernel that was started on this goal can mark it so.
pub struct Goal<'c> {
    claim: Claim<'c>,
    is_proved: Cell<bool>,
}

impl<'c> Goal<'c> {
    pub fn new(claim: Claim<'c>) -> Self {
        Goal { claim, is_proved: Cell::new(false) }
    }

    pub fn proved(&self) -> Option<Proved> {
        self.is_proved.get().then_some(Proved(()))
    }
}

/// One attempt to prove a goal.
pub struct Kernel<'c> {
    /// The search may make variables and sets of conditions with it, and run states of its own.
    pub evaluator: Evaluator<'c>,
    goal: &'c Goal<'c>,
    id: u64,
    cuts: Arena<CutId, Cut>,
    open_paths: usize,
}

#[expect(clippy::result_large_err, reason = "a rule that does not apply gives the state back")]
impl<'c> Kernel<'c> {
    /// Starts a proof. Its one path has both functions at their entries, under the assumptions that the second opens with.
    pub fn start(goal: &'c Goal<'c>) -> (Self, Path) {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let (claim, id) = (goal.claim, STARTED.fetch_add(1, Ordering::Relaxed));
        let mut evaluator = Evaluator::new(claim);
        let entry = || Cursor { block: Function::ENTRY, position: 0, terms: Vec::new(), has_moved: false };
        let padding = claim.live.padding.into_iter().map(|reg| Location::Register(reg, claim.functions[0].pointer()));
        let contents = padding.map(|location| (location, evaluator.padding)).collect();
        let mut state = State { cursors: [entry(), entry()], contents, conditions: Conditions::default() };
        while evaluator.make(&mut state, 1, Move::Run)
            && let Next::Inst(inst) = evaluator.next(&state, 1)
            && matches!(inst.op, Op::Event(event) if &*event == ASSUME)
        {
            let assumed = evaluator.term(&state, 1, inst.operands[0]);
            // Of a wider value, all that would be known is that it is not zero. It is sound to ignore an assumption.
            if evaluator.terms.possible_ones(assumed) == 1 {
                let (positive, is_negated) = evaluator.terms.polarity(assumed);
                if evaluator.terms.is_fixed(positive) {
                    evaluator.assumptions.insert(positive, !is_negated);
                } else {
                    state.conditions = evaluator.conditions.with(state.conditions, positive, !is_negated);
                }
            }
            state.cursors[1].position += 1;
        }
        (Kernel { evaluator, goal, id, cuts: Arena::default(), open_paths: 1 }, Path { kernel: id, state, cut: None })
    }

    fn check_owner(&self, path: &Path) {
        assert_eq!(path.kernel, self.id, "the path belongs to another attempt");
    }

    /// Makes a move of one function, and returns whether that was possible.
    pub fn advance(&mut self, path: &mut Path, side: usize, step: Move<'_, 'c>) -> bool {
        self.check_owner(path);
        self.evaluator.make(&mut path.state, side, step)
    }

    /// Splits a path on a one-bit term. `path` keeps the case in which it is 1, and the result is the other case.
    pub fn split(&mut self, path: &mut Path, condition: Term) -> Path {
        self.check_owner(path);
        assert!(self.evaluator.terms.possible_ones(condition) <= 1, "a condition has one bit");
        let (positive, is_negated) = self.evaluator.terms.polarity(condition);
        let (tree, known) = (&mut self.evaluator.conditions, path.state.conditions);
        let otherwise = State { conditions: tree.with(known, positive, is_negated), ..path.state.clone() };
        path.state.conditions = tree.with(known, positive, !is_negated);
        self.open_paths += 1;
        Path { state: otherwise, ..*path }
    }

    /// Takes both functions past their next instructions, if those are the same effect.
    pub fn perform(&mut self, path: &mut Path) -> Result<(), Mismatch> {
        self.check_owner(path);
        let (evaluator, state) = (&mut self.evaluator, &mut path.state);
        let [Next::Inst(inst), Next::Inst(other)] = [0, 1].map(|side| evaluator.next(state, side)) else {
            return Err(Mismatch::Kind);
        };
        evaluator.match_effects(state, [inst, other])?;
        let function = evaluator.claim.functions[0];
        match inst.op {
            Op::Store(access) if Some(access) == evaluator.claim.plain_access => {
                let [address, value] = [0, 1].map(|index| evaluator.term(state, 0, inst.operands[index]));
                state.store(address, function.types[inst.operands[1]], value, function.pointer(), &mut evaluator.terms);
            }
            // The callee has seen the same values from both functions, so it leaves the same ones, though unknown.
            Op::Call(_) | Op::Opaque(..) => state.contents.clear(),
            // After an atomic access or a fence, another thread's stores may show.
            _ => state.forget_memory(),
        }
        let result = inst.result.map(|result| evaluator.terms.variable(function.types[result].mask()));
        for cursor in &mut state.cursors {
            cursor.terms.extend(result);
            (cursor.position, cursor.has_moved) = (cursor.position + 1, true);
        }
        Ok(())
    }

    /// If both functions are at a switch on the same address, replaces the path by one for each edge of the first switch.
    ///
    /// The second switch may have more labels. The first function cannot compute their addresses, since its own switch
    /// lists each of its labels whose address is taken, and the starting state holds no address inside the code.
    pub fn switch(&mut self, mut path: Path) -> Result<Vec<Path>, (Mismatch, State)> {
        self.check_owner(&path);
        let (evaluator, state) = (&mut self.evaluator, &mut path.state);
        let [
            Next::End(Terminator::Switch(address, labels, edges)),
            Next::End(Terminator::Switch(other_address, other_labels, other_edges)),
        ] = [0, 1].map(|side| evaluator.next(state, side))
        else {
            return Err((Mismatch::Kind, path.state));
        };
        if let Err(mismatch) = evaluator.match_operands(state, [&[*address], &[*other_address]]) {
            return Err((mismatch, path.state));
        }
        let [keys, other_keys] = evaluator.claim.keys;
        let other_arms: FxHashMap<_, _> =
            other_labels.iter().map(|&label| other_keys[label]).zip(other_edges).collect();
        let mut arms = Vec::with_capacity(edges.len());
        for (index, edge) in edges.iter().enumerate() {
            let other_edge = match labels.get(index).map(|&label| keys[label]) {
                None => &other_edges[other_labels.len()],
                Some(key) if other_arms.contains_key(&key) => other_arms[&key],
                Some(key) => return Err((Mismatch::Label(key), path.state)),
            };
            let mut arm = state.clone();
            evaluator.enter(&mut arm, 0, edge);
            evaluator.enter(&mut arm, 1, other_edge);
            arms.push(Path { kernel: self.id, state: arm, cut: path.cut });
        }
        self.open_paths += arms.len() - 1;
        Ok(arms)
    }

    /// Ends a path on which both functions leave in the same way, or on which the first has reached `unreachable`.
    pub fn leave(&mut self, mut path: Path) -> Result<(), (Mismatch, State)> {
        self.check_owner(&path);
        let matched = match [0, 1].map(|side| self.evaluator.next(&path.state, side)) {
            [Next::End(Terminator::Unreachable), _] => Ok(()),
            [Next::End(end), Next::End(other)] => self.evaluator.match_exits(&mut path.state, [end, other]),
            _ => Err(Mismatch::Kind),
        };
        matched.map_err(|mismatch| (mismatch, path.state))?;
        self.open_paths -= 1;
        Ok(())
    }

    /// Makes a cut point of any state, and opens a path for it.
    pub fn cut(&mut self, mut state: State, first_pattern_variable: Term) -> (CutId, Path) {
        // A term that does not exist yet would later be taken for a new variable, such as a load's result.
        let newest = state.newest_term().max(self.evaluator.conditions.newest_term(state.conditions));
        assert!(newest < self.evaluator.terms.next_id(), "a cut point has only terms that exist");
        state.cursors.iter_mut().for_each(|cursor| cursor.has_moved = false);
        let cut = self.cuts.push(Cut { state: state.clone(), first_pattern_variable });
        self.open_paths += 1;
        (cut, Path { kernel: self.id, state, cut: Some(cut) })
    }

    /// Ends a path that entails a cut point, and gives it back otherwise.
    pub fn close(&mut self, mut path: Path, cut: CutId) -> Result<(), Path> {
        self.check_owner(&path);
        let is_well_founded = Some(cut) > path.cut || path.state.cursors.iter().all(|cursor| cursor.has_moved);
        if !is_well_founded || !entails(&mut self.evaluator, &mut path.state, &self.cuts[cut]) {
            return Err(path);
        }
        self.open_paths -= 1;
        Ok(())
    }

    /// Gives up, and returns what is needed to say why.
    pub fn into_evaluator(self) -> Evaluator<'c> {
        self.evaluator
    }

    /// Marks the goal as proved if no path is open.
    pub fn finish(self) {
        self.goal.is_proved.update(|is_proved| is_proved || self.open_paths == 0);
    }
}

/// Whether each configuration of `state` belongs to `cut`.
///
/// A configuration of `state` comes with an assignment to its variables. Give each pattern variable the value of the term
/// that `state` has in its place, and keep the other variables as they are. A term's operands are older than the term, so no
/// term from before the first pattern variable contains one, and all those keep their values. The checks below then show
/// that the new assignment puts the configuration in `cut`.
fn entails(evaluator: &mut Evaluator, state: &mut State, cut: &Cut) -> bool {
    let (pattern, terms) = (&cut.state, &mut evaluator.terms);
    let is_old = |term: Term| term < cut.first_pattern_variable;
    let position = |cursor: &Cursor| (cursor.block, cursor.position, cursor.terms.len());
    if pattern.cursors.iter().map(position).ne(state.cursors.iter().map(position))
        || !is_old(evaluator.conditions.newest_term(pattern.conditions))
        || evaluator.conditions.intersection(pattern.conditions, state.conditions) != pattern.conditions
    {
        return false;
    }
    let mut pairs = Vec::new();
    for (wanted, found) in pattern.cursors.iter().zip(&state.cursors) {
        pairs.extend(wanted.terms.iter().copied().zip(found.terms.iter().copied()));
    }
    for &(location, wanted) in &pattern.contents {
        if matches!(location, Location::Memory(address, _) if !is_old(address)) {
            return false;
        }
        pairs.push((wanted, state.read(location, terms)));
    }
    let mut bindings = FxHashMap::default();
    pairs.into_iter().all(|(wanted, found)| {
        if is_old(wanted) {
            return wanted == found;
        }
        // A variable may be known to lack some bits, and terms are simplified with that knowledge.
        let fits = terms.possible_ones(found) & !terms.possible_ones(wanted) == 0;
        terms.node(wanted) == Node::Variable && fits && *bindings.entry(wanted).or_insert(found) == found
    })
}
