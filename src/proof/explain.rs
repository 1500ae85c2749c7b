//! Says in words where a search has failed.

use super::ir::{Exit, Op, Terminator};
use super::kernel::{Mismatch, Next};
use super::keys::Keys;
use super::search::Stuck;
use super::verdict::{Flaw, Reason};
use crate::isa::Access;
use crate::value::term::Term;

pub fn flaw(stuck: &Stuck, keys: &Keys) -> Flaw {
    let differs = |what: &str| Reason::Operand { of: next_action(stuck, 0, keys), what: what.to_owned() };
    let reason = match (stuck.mismatch, stuck.evaluator.next(&stuck.state, 0)) {
        (None, _) => Reason::TooManyPaths,
        (Some(Mismatch::Kind), _) => Reason::Unlike([0, 1].map(|side| next_action(stuck, side, keys))),
        (Some(Mismatch::Width), _) => differs("width"),
        (Some(Mismatch::Operand(_)), Next::End(_)) => differs("destination"),
        (Some(Mismatch::Operand(1)), Next::Inst(inst)) if matches!(inst.op, Op::Store(_)) => differs("value"),
        (Some(Mismatch::Operand(_)), _) => differs("address"),
        (Some(Mismatch::Value(place)), _) => differs(&place.describe(keys.files[0].target().arch)),
        (Some(Mismatch::Label(key)), _) => Reason::Data(keys.name(key).into_owned()),
    };
    Flaw { forks: stuck.forks.clone(), ..Flaw::new(reason, stuck.statements().map(Some)) }
}

/// What one function is about to do.
fn next_action(Stuck { evaluator, state, .. }: &Stuck, side: usize, keys: &Keys) -> String {
    let name = |address: Term| evaluator.key(address).map_or("a computed address".into(), |key| keys.name(key));
    let atomic = |access| if access == Access::Atomic { "atomic " } else { "" };
    match evaluator.next(state, side) {
        Next::Inst(inst) => match inst.op {
            Op::Call(_) => format!("call to {}", name(evaluator.term(state, side, inst.operands[0]))),
            Op::Load(access) => format!("{}load", atomic(access)),
            Op::Store(access) => format!("{}store", atomic(access)),
            Op::Event(event) => format!("`{event}`"),
            _ => "opaque instruction".to_owned(),
        },
        Next::End(Terminator::Switch(..)) => "indirect jump".to_owned(),
        Next::End(end) => match evaluator.way_out(state, side, end) {
            (_, Some(address)) => format!("exit to {}", name(address)),
            (Some(Exit::Continue), _) => "exit to the continuation".to_owned(),
            (Some(Exit::Return), _) => "return".to_owned(),
            (Some(_), _) => "trap".to_owned(),
            (None, _) => "end of the function".to_owned(),
        },
    }
}
