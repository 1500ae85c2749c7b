//! Finds which pass made each change, by comparing a function's code before and after each one.
//!
//! An instruction is followed by the statement that it came from, so the passes need not say what they do.

use rustc_hash::FxHashMap;

use super::code::{Code, Identity, Jumps};
use super::model::{Action, Change, Position, Row};
use crate::file::File;
use crate::stencil::{BlockId, Stencil};
use crate::support::arena::{Arena, Id};

/// A block, and the index of one of its instructions.
type Spot = (BlockId, usize);

#[derive(Clone)]
struct Followed {
    code: Code,
    /// Where it was in the input, unless a pass made it.
    start: Option<Spot>,
    changes: Vec<Change>,
}

#[derive(Clone, Default)]
struct Past {
    code: Vec<Followed>,
    is_in_cold_section: bool,
    changes: Vec<Change>,
}

pub struct History {
    /// The input's code. Its blocks are in the order of their ids.
    input: Arena<BlockId, Vec<Code>>,
    blocks: Arena<BlockId, Past>,
    order: Vec<BlockId>,
    removals: FxHashMap<Spot, Change>,
    last_reordering: Option<Change>,
}

fn note(changes: &mut Vec<Change>, what: Action, pass: &'static str) {
    let change = Change { what, pass };
    changes.extend((!changes.contains(&change)).then_some(change));
}

/// For each key, whether it is in one longest rising run: the items that stayed, if the fewest have moved.
fn stayed(keys: &[Option<usize>]) -> Vec<bool> {
    let (mut ends, mut previous) = (Vec::<usize>::new(), vec![None; keys.len()]);
    // From the back, so that of two equally long runs the earlier one is found.
    for index in (0..keys.len()).rev().filter(|&index| keys[index].is_some()) {
        let length = ends.partition_point(|&end| keys[end] > keys[index]);
        previous[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        ends.resize(ends.len().max(length + 1), index);
        ends[length] = index;
    }
    let mut is_in_run = vec![false; keys.len()];
    std::iter::successors(ends.last().copied(), |&index| previous[index]).for_each(|index| is_in_run[index] = true);
    is_in_run
}

/// Walks two sequences side by side. `keys` gives, for each item of the second, its index in the first.
fn aligned(count: usize, keys: &[Option<usize>]) -> Vec<(Option<usize>, Option<usize>)> {
    let anchors = stayed(keys)
        .into_iter()
        .zip(keys)
        .enumerate()
        .filter_map(|(right, (is_kept, left))| Some((left.filter(|_| is_kept)?, right)));
    let (mut pairs, mut next) = (Vec::new(), (0, 0));
    for (left, right) in anchors.chain([(count, keys.len())]) {
        pairs.extend((next.0..left).map(|left| (Some(left), None)));
        pairs.extend((next.1..right).map(|right| (None, Some(right))));
        pairs.extend((left < count).then_some((Some(left), Some(right))));
        next = (left + 1, right + 1);
    }
    pairs
}

impl History {
    pub fn new(program: &File, function: &Stencil) -> History {
        let input: Arena<_, Vec<_>> =
            function.list().map(|id| Jumps::AsRead.code(program, function, id).collect()).collect();
        let blocks = input.entries().map(|(id, code)| {
            let code = code.iter().enumerate().map(|(index, &code)| Followed {
                code,
                start: Some((id, index)),
                changes: Vec::new(),
            });
            Past { code: code.collect(), ..Past::default() }
        });
        let blocks = blocks.collect();
        History { order: input.ids().collect(), input, blocks, removals: FxHashMap::default(), last_reordering: None }
    }

    /// Puts down to `pass` all that has changed since the last call.
    pub fn record(&mut self, pass: &'static str, program: &File, function: &Stencil, jumps: Jumps) {
        while self.blocks.len() < function.blocks.len() {
            self.blocks.push(Past::default());
        }
        let mut changed = Vec::new();
        for id in function.list() {
            let past = &mut self.blocks[id];
            if function.blocks[id].is_in_cold_section && !std::mem::replace(&mut past.is_in_cold_section, true) {
                note(&mut past.changes, Action::SetApart, pass);
            }
            if !jumps.code(program, function, id).eq(past.code.iter().map(|followed| followed.code)) {
                changed.push((id, jumps.code(program, function, id).collect()));
            }
        }
        changed.extend(self.record_order(pass, function));
        if !changed.is_empty() {
            self.record_code(pass, &changed);
        }
    }

    /// Returns the blocks that are gone, which have no code now.
    fn record_order(&mut self, pass: &'static str, function: &Stencil) -> Vec<(BlockId, Vec<Code>)> {
        if function.list().eq(self.order.iter().copied()) {
            return Vec::new();
        }
        let mut places = Arena::<BlockId, _>::filled(None, self.blocks.len());
        self.order.iter().enumerate().for_each(|(place, &id)| places[id] = Some(place));
        self.order = function.list().collect();
        let stays = stayed(&self.keys(|id| places[id]));
        for (&id, has_stayed) in self.order.iter().zip(stays) {
            if places[id].take().is_none() {
                note(&mut self.blocks[id].changes, Action::Added, pass);
            } else if !has_stayed {
                note(&mut self.blocks[id].changes, Action::Moved, pass);
                self.last_reordering = Some(Change { what: Action::Moved, pass });
            }
        }
        let gone: Vec<_> = places.ids().filter(|&id| places[id].is_some()).collect();
        gone.iter().for_each(|&id| self.blocks[id].changes = vec![Change { what: Action::Removed, pass }]);
        gone.into_iter().map(|id| (id, Vec::new())).collect()
    }

    /// For each block in order, its old place. Where one that is apart has passed one that is not, it is the one that
    /// moved, and has none.
    fn keys(&self, place: impl Fn(BlockId) -> Option<usize>) -> Vec<Option<usize>> {
        let last_inline =
            self.order.iter().filter(|&&id| !self.blocks[id].is_in_cold_section).filter_map(|&id| place(id)).max();
        self.order
            .iter()
            .map(|&id| place(id).filter(|&place| !self.blocks[id].is_in_cold_section || Some(place) > last_inline))
            .collect()
    }

    fn record_code(&mut self, pass: &'static str, changed: &[(BlockId, Vec<Code>)]) {
        let at = |(id, index): Spot| &self.blocks[id].code[index];
        let spots = |id: BlockId| (0..self.blocks[id].code.len()).map(move |index| (id, index));
        let mut unclaimed: Vec<Spot> = changed.iter().flat_map(|&(id, _)| spots(id)).collect();
        let mut sources: Vec<Vec<Option<Spot>>> = changed.iter().map(|(_, code)| vec![None; code.len()]).collect();
        // The likest instructions are paired first.
        for (in_place, unaltered) in [(true, true), (true, false), (false, true), (false, false)] {
            let key = |id: BlockId, code: &Code| (in_place.then_some(id), code.identity, unaltered.then_some(*code));
            let mut offered = FxHashMap::<_, Vec<Spot>>::default();
            unclaimed.iter().rev().for_each(|&spot| offered.entry(key(spot.0, &at(spot).code)).or_default().push(spot));
            for ((id, code), sources) in changed.iter().zip(&mut sources) {
                for (code, source) in code.iter().zip(sources).filter(|(_, source)| source.is_none()) {
                    *source = offered.get_mut(&key(*id, code)).and_then(Vec::pop);
                }
            }
            unclaimed = offered.into_values().flatten().collect();
            unclaimed.sort_unstable();
        }
        let removed: Vec<_> = unclaimed.into_iter().filter_map(|spot| at(spot).start).collect();
        let originals: FxHashMap<_, _> =
            self.blocks.iter().flat_map(|past| &past.code).map(|it| (&it.code, it)).collect();
        // A jump that one pass removes and another needs again is the same jump.
        let revived = |code: &Code| {
            let Identity::End(id) = code.identity else { return None };
            let read = self.input.get(id.index())?;
            read.last().filter(|last| last.identity == code.identity).map(|last| (last, (id, read.len() - 1)))
        };
        let follow = |code: &Code, source: Option<Spot>, has_stayed: bool| {
            let (mut changes, start, actions) = match (source.map(at), revived(code), originals.get(code)) {
                (Some(old), ..) => {
                    let actions = [(!has_stayed).then_some(Action::Moved), code.edit_of(&old.code)];
                    (old.changes.clone(), old.start, actions)
                }
                (None, Some((read, start)), _) => (Vec::new(), Some(start), [code.edit_of(read), None]),
                (None, None, Some(original)) => (original.changes.clone(), None, [Some(Action::Copied), None]),
                (None, None, None) => (Vec::new(), None, [Some(Action::Added), None]),
            };
            actions.into_iter().flatten().for_each(|action| note(&mut changes, action, pass));
            Followed { code: *code, start, changes }
        };
        let followed: Vec<Vec<_>> = changed
            .iter()
            .zip(sources)
            .map(|((id, code), sources)| {
                let keys: Vec<_> = sources.iter().map(|&source| index_in(*id, source)).collect();
                code.iter()
                    .zip(sources)
                    .zip(stayed(&keys))
                    .map(|((code, source), has_stayed)| follow(code, source, has_stayed))
                    .collect()
            })
            .collect();
        changed.iter().zip(followed).for_each(|(&(id, _), code)| self.blocks[id].code = code);
        self.removals.extend(removed.into_iter().map(|start| (start, Change { what: Action::Removed, pass })));
    }

    /// The input beside the code as it is now, each in its own order.
    pub fn rows(&self) -> Vec<Row> {
        let survivors: FxHashMap<_, _> =
            self.blocks.iter().flat_map(|past| &past.code).filter_map(|it| Some((it.start?, it))).collect();
        let row = |before: Option<Position>, after: Option<Position>, changes| Row { before, after, changes };
        let is_move = |change: &Change| change.what == Action::Moved;
        let keys = self.keys(|id| Some(id.index()).filter(|&index| index < self.input.len()));
        let mut rows = Vec::new();
        for (left, right) in aligned(self.input.len(), &keys) {
            let id = right.map_or_else(|| BlockId::new(left.expect("a row has a side")), |right| self.order[right]);
            let (past, is_paired) = (&self.blocks[id], left.is_some() && right.is_some());
            // Of two blocks that changed places, either may be the one that is said to have moved.
            let mut changes = past.changes.clone();
            changes.retain(|change| !(is_move(change) && (is_paired || past.is_in_cold_section)));
            changes.extend(self.last_reordering.filter(|_| !is_paired && changes.is_empty()));
            rows.push(row(left.map(|left| (left, None)), right.map(|right| (right, None)), changes));

            let (read, now) = (left.map_or(&[][..], |_| &self.input[id]), right.map_or(&[][..], |_| &past.code));
            let keys: Vec<_> = now.iter().map(|it| index_in(id, it.start).filter(|_| is_paired)).collect();
            for (old, new) in aligned(read.len(), &keys) {
                let changes = match (old, new) {
                    (Some(old), Some(new)) if read[old] == now[new].code => Vec::new(),
                    (_, Some(new)) => now[new].changes.clone(),
                    (old, None) => {
                        let start = (id, old.expect("a row has a side"));
                        let moves =
                            survivors.get(&start).into_iter().flat_map(|it| &it.changes).filter(|it| is_move(it));
                        moves
                            .chain(self.removals.get(&start).filter(|_| !survivors.contains_key(&start)))
                            .copied()
                            .collect()
                    }
                };
                rows.push(row(left.zip(old.map(Some)), right.zip(new.map(Some)), changes));
            }
        }
        rows
    }
}

fn index_in(id: BlockId, spot: Option<Spot>) -> Option<usize> {
    spot.filter(|spot| spot.0 == id).map(|spot| spot.1)
}
