//! Runs one function ahead of the other, through code that has no effect, to find where the two line up.
//!
//! Each cursor that it returns is exactly where the given one gets to, so a bad choice can only make a proof fail.

use super::Both;
use super::cursor::{Cursor, Processor, Side, Stop};
use super::keys::Keys;
use crate::ir::{BlockId, Edge, Terminator};
use crate::opcode::{Opcode, Type};
use crate::term::{Term, Terms};

/// How many blocks one look passes.
const MAX_STOPS: usize = 20;
/// How many blocks the paths from a branch to their meeting may have in all.
const MAX_BLOCKS: usize = 32;

pub struct Ahead<'r, 'f, 'p, 'a> {
    pub side: &'r Side<'f>,
    pub processor: &'r mut Processor,
    pub terms: &'r mut Terms,
    pub table: &'r Keys<'p, 'a>,
    /// Counts the blocks that are run, since one look may take thousands.
    pub blocks_run: &'r mut usize,
}

/// Where the end of a block without effects leads.
enum Ways<'f> {
    One(&'f Edge),
    Two(Term, &'f [Edge; 2]),
}

impl<'f> Ahead<'_, 'f, '_, '_> {
    /// Runs the rest of a block, unless that has an effect or leaves.
    fn finish(&mut self, cursor: &mut Cursor) -> Option<Ways<'f>> {
        *self.blocks_run += 1;
        if self.side.run_block(cursor, self.processor, self.terms, self.table).is_some() {
            return None;
        }
        let (condition, edges) = match &self.side.block(cursor).end {
            Terminator::Jump(edge) => return Some(Ways::One(edge)),
            Terminator::Branch(condition, edges) => (self.side.term(cursor, *condition), edges),
            _ => return None,
        };
        let holds = self.side.decided(condition, self.terms);
        Some(holds.map_or(Ways::Two(condition, edges), |holds| Ways::One(&edges[usize::from(!holds)])))
    }

    /// Runs all paths from a cursor until they next enter `goal`, and selects between their values. Notes the edges taken.
    fn run_to(&mut self, mut cursor: Cursor, goal: BlockId, taken: &mut Vec<&'f Edge>) -> Option<Cursor> {
        let ways = self.finish(&mut cursor)?;
        let mut take = |ahead: &mut Self, edge: &'f Edge| {
            (taken.len() < MAX_BLOCKS).then(|| taken.push(edge))?;
            let next = ahead.side.follow(&cursor, edge);
            if next.block == goal { Some(next) } else { ahead.run_to(next, goal, taken) }
        };
        let (condition, edges) = match ways {
            Ways::One(edge) => return take(self, edge),
            Ways::Two(condition, edges) => (condition, edges),
        };
        let (mut joined, other) = (take(self, &edges[0])?, take(self, &edges[1])?);
        for (term, other) in joined.terms.iter_mut().zip(other.terms) {
            *term = self.terms.operate(Opcode::Select, Type::I64, Type::I64, [condition, *term, other]);
        }
        Some(joined)
    }

    /// Runs the open branch that the cursor is at up to where its sides meet, if they do so without any effect. That is
    /// a join only if other paths come in too.
    pub fn flatten(&mut self, cursor: &Cursor) -> Option<Cursor> {
        let mut scout = cursor.clone();
        let Ways::Two(..) = self.finish(&mut scout)? else { return None };
        for _ in 0..MAX_STOPS {
            let (Ways::One(edge) | Ways::Two(_, [edge, _])) = self.finish(&mut scout)?;
            scout = self.side.follow(&scout, edge);
            let mut taken = Vec::new();
            if let Some(joined) = self.run_to(cursor.clone(), scout.block, &mut taken) {
                taken.sort_by_key(|&edge| (edge.block, std::ptr::from_ref(edge)));
                taken.dedup_by(|a, b| std::ptr::eq(*a, *b));
                let is_open = |edges: &[&Edge]| edges.len() < self.side.edges_to(edges[0].block);
                return Some(Cursor { is_at_join: taken.chunk_by(|a, b| a.block == b.block).any(is_open), ..joined });
            }
        }
        None
    }

    /// Runs to the next block, effect or exit, or to the next branch that is open. Also returns such a branch's condition.
    fn next(&mut self, cursor: &mut Cursor) -> (Stop<'f>, Option<Term>) {
        let stop = self.side.leave_block(cursor, self.processor, self.terms, self.table).unwrap_or(Stop::Join);
        let Stop::End(&Terminator::Branch(condition, _)) = stop else { return (stop, None) };
        (stop, Some(self.terms.polarity(self.side.term(cursor, condition)).0))
    }

    /// The conditions of the coming branches, up to the first effect or the first branch that does not flatten.
    pub fn conditions(&mut self, cursor: &Cursor) -> Vec<Term> {
        let (mut cursor, mut conditions) = (cursor.clone(), Vec::new());
        for _ in 0..MAX_STOPS {
            match self.next(&mut cursor) {
                (Stop::Join, _) => {}
                (_, Some(condition)) => {
                    conditions.push(condition);
                    let Some(joined) = self.flatten(&cursor) else { break };
                    cursor = joined;
                }
                _ => break,
            }
        }
        conditions
    }

    /// This join and the blocks up to the next effect, or to the next branch that stays. There are none if an exit comes first.
    /// The other function's coming branches are on `others`.
    pub fn joins(&mut self, join: &Cursor, others: &[Term]) -> Vec<Cursor> {
        let (mut joins, mut cursor, mut own) = (vec![join.clone()], join.clone(), self.conditions(join));
        for _ in 0..MAX_STOPS {
            match self.next(&mut cursor) {
                (Stop::Join, _) if joins.iter().any(|join| join.block == cursor.block) => break,
                (Stop::Join, _) => {
                    joins.push(cursor.clone());
                }
                (_, Some(_)) if is_unmatched(&own, others) => {
                    let Some(joined) = self.flatten(&cursor) else { break };
                    if joins.iter().any(|join| join.block == joined.block) {
                        break;
                    }
                    cursor = joined;
                    joins.push(cursor.clone());
                    own.remove(0);
                }
                (Stop::End(Terminator::Exit { .. }), _) => return Vec::new(),
                _ => break,
            }
        }
        joins
    }
}

/// Whether the first of one function's coming branches has no counterpart among the other's.
pub fn is_unmatched(own: &[Term], others: &[Term]) -> bool {
    let count = |conditions: &[Term]| conditions.iter().filter(|&condition| Some(condition) == own.first()).count();
    count(own) > count(others)
}

/// The two blocks, one of each function, whose values are most alike. One at least is a join. Of equals, the last joins.
pub fn most_alike(joins: &Both<Vec<Cursor>>, processor: &Processor) -> Option<Both<Cursor>> {
    let lacking = |own: &Cursor, other: &Cursor| {
        let is_held = |term: &Term| processor.held.iter().any(|held| held.1 == *term);
        own.terms.iter().filter(|term| !other.terms.contains(term) && !is_held(term)).count()
    };
    let pairs = joins[0].iter().rev().flat_map(|before| joins[1].iter().rev().map(move |after| [before, after]));
    let unlikeness = |[before, after]: &Both<&Cursor>| {
        (lacking(before, after) + lacking(after, before), before.is_at_join != after.is_at_join)
    };
    pairs
        .filter(|pair| pair.iter().any(|cursor| cursor.is_at_join))
        .min_by_key(unlikeness)
        .map(|pair| pair.map(Cursor::clone))
}
