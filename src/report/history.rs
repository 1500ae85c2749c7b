//! Finds which pass made each change, by comparing a stencil's code before and after each pass.
//!
//! An instruction is tracked by the statement that it came from, so the passes need not report what they do.

use rustc_hash::FxHashMap;

use super::code::{Code, CodeId, Jumps};
use super::model::{ChangeKind, DiffRow, ListingPosition, PassChange};
use crate::file::File;
use crate::stencil::{BlockId, Stencil};
use crate::support::arena::{Arena, Id};

/// A block, and the index of one of its instructions.
type InstPosition = (BlockId, usize);

/// An instruction as it is now, with the changes that led to it.
#[derive(Clone)]
struct TrackedInst {
    code: Code,
    /// The instruction's position in the input, or `None` if a pass added it.
    start: Option<InstPosition>,
    changes: Vec<PassChange>,
}

/// A block as it was after the last pass, with the changes to the block as a whole.
#[derive(Clone, Default)]
struct TrackedBlock {
    code: Vec<TrackedInst>,
    is_in_cold_section: bool,
    changes: Vec<PassChange>,
}

pub struct History {
    /// The input's code. Its blocks are in the order of their ids.
    input: Arena<BlockId, Vec<Code>>,
    blocks: Arena<BlockId, TrackedBlock>,
    order: Vec<BlockId>,
    /// The pass that removed each instruction, by the instruction's position in the input.
    removals: FxHashMap<InstPosition, PassChange>,
    /// The last change that moved a block.
    last_reordering: Option<PassChange>,
}

fn note(changes: &mut Vec<PassChange>, what: ChangeKind, pass: &'static str) {
    let change = PassChange { what, pass };
    changes.extend((!changes.contains(&change)).then_some(change));
}

/// For each key, whether it is in one longest increasing subsequence. If the keys are old positions, these are the
/// items that stayed, in the explanation that moves the fewest.
fn stayed(keys: &[Option<usize>]) -> Vec<bool> {
    let (mut ends, mut previous) = (Vec::<usize>::new(), vec![None; keys.len()]);
    // Go backwards, so that the earlier of two equally long subsequences is found.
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

/// Aligns an old sequence of `count` items with a new one, as a diff does. `keys` gives the old index of each new item,
/// if it has one. Returns the old and the new index for each row, with both only for an item that stayed.
fn aligned(count: usize, keys: &[Option<usize>]) -> Vec<(Option<usize>, Option<usize>)> {
    let anchors = stayed(keys)
        .into_iter()
        .zip(keys)
        .enumerate()
        .filter_map(|(right, (is_kept, left))| if is_kept { left.map(|left| (left, right)) } else { None });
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
    pub fn new(file: &File, stencil: &Stencil) -> History {
        let input: Arena<_, Vec<_>> =
            stencil.list().map(|id| Jumps::AsRead.code(file, stencil, id).collect()).collect();
        let blocks = input.entries().map(|(id, code)| {
            let code = code.iter().enumerate().map(|(index, &code)| TrackedInst {
                code,
                start: Some((id, index)),
                changes: Vec::new(),
            });
            TrackedBlock { code: code.collect(), ..TrackedBlock::default() }
        });
        let blocks = blocks.collect();
        History { order: input.ids().collect(), input, blocks, removals: FxHashMap::default(), last_reordering: None }
    }

    /// Attributes to `pass` all that has changed since the last call.
    pub fn record(&mut self, pass: &'static str, file: &File, stencil: &Stencil, jumps: Jumps) {
        while self.blocks.len() < stencil.blocks.len() {
            self.blocks.push(TrackedBlock::default());
        }
        let mut changed = Vec::new();
        for id in stencil.list() {
            let past = &mut self.blocks[id];
            if stencil.blocks[id].is_in_cold_section && !std::mem::replace(&mut past.is_in_cold_section, true) {
                note(&mut past.changes, ChangeKind::SetApart, pass);
            }
            if !jumps.code(file, stencil, id).eq(past.code.iter().map(|tracked| tracked.code)) {
                changed.push((id, jumps.code(file, stencil, id).collect()));
            }
        }
        changed.extend(self.record_order(pass, stencil));
        if !changed.is_empty() {
            self.record_code(pass, &changed);
        }
    }

    /// Records which blocks were added, moved or removed. Returns the removed blocks, each with empty code.
    fn record_order(&mut self, pass: &'static str, stencil: &Stencil) -> Vec<(BlockId, Vec<Code>)> {
        if stencil.list().eq(self.order.iter().copied()) {
            return Vec::new();
        }
        let mut places = Arena::<BlockId, _>::filled(None, self.blocks.len());
        self.order.iter().enumerate().for_each(|(place, &id)| places[id] = Some(place));
        self.order = stencil.list().collect();
        let stays = stayed(&self.keys(|id| places[id]));
        for (&id, has_stayed) in self.order.iter().zip(stays) {
            if places[id].take().is_none() {
                note(&mut self.blocks[id].changes, ChangeKind::Added, pass);
            } else if !has_stayed {
                note(&mut self.blocks[id].changes, ChangeKind::Moved, pass);
                self.last_reordering = Some(PassChange { what: ChangeKind::Moved, pass });
            }
        }
        let gone: Vec<_> = places.ids().filter(|&id| places[id].is_some()).collect();
        gone.iter().for_each(|&id| self.blocks[id].changes = vec![PassChange { what: ChangeKind::Removed, pass }]);
        gone.into_iter().map(|id| (id, Vec::new())).collect()
    }

    /// The old position of each block in the current order. A block that went to the cold section from before a block
    /// of the hot part gets `None`, so that it, and not the other block, is reported as moved.
    fn keys(&self, place: impl Fn(BlockId) -> Option<usize>) -> Vec<Option<usize>> {
        let last_inline =
            self.order.iter().filter(|&&id| !self.blocks[id].is_in_cold_section).filter_map(|&id| place(id)).max();
        self.order
            .iter()
            .map(|&id| place(id).filter(|&place| !self.blocks[id].is_in_cold_section || Some(place) > last_inline))
            .collect()
    }

    /// Matches the new instructions of the `changed` blocks with their old ones, and attributes the differences to
    /// `pass`.
    fn record_code(&mut self, pass: &'static str, changed: &[(BlockId, Vec<Code>)]) {
        let at = |(id, index): InstPosition| &self.blocks[id].code[index];
        let positions = |id: BlockId| (0..self.blocks[id].code.len()).map(move |index| (id, index));
        let mut unclaimed: Vec<InstPosition> = changed.iter().flat_map(|&(id, _)| positions(id)).collect();
        let mut sources: Vec<Vec<Option<InstPosition>>> =
            changed.iter().map(|(_, code)| vec![None; code.len()]).collect();
        // Match the most similar instructions first: those in the same block before others, and unaltered before
        // altered ones.
        for (in_place, unaltered) in [(true, true), (true, false), (false, true), (false, false)] {
            let key = |id: BlockId, code: &Code| (in_place.then_some(id), code.identity, unaltered.then_some(*code));
            let mut offered = FxHashMap::<_, Vec<InstPosition>>::default();
            unclaimed
                .iter()
                .rev()
                .for_each(|&position| offered.entry(key(position.0, &at(position).code)).or_default().push(position));
            for ((id, code), sources) in changed.iter().zip(&mut sources) {
                for (code, source) in code.iter().zip(sources).filter(|(_, source)| source.is_none()) {
                    *source = offered.get_mut(&key(*id, code)).and_then(Vec::pop);
                }
            }
            unclaimed = offered.into_values().flatten().collect();
            unclaimed.sort_unstable();
        }
        let removed: Vec<_> = unclaimed.into_iter().filter_map(|position| at(position).start).collect();
        let originals: FxHashMap<_, _> =
            self.blocks.iter().flat_map(|past| &past.code).map(|it| (&it.code, it)).collect();
        // A jump that one pass removes and another needs again is the same jump.
        let revived = |code: &Code| {
            let CodeId::End(id) = code.identity else { return None };
            let read = self.input.get(id.index())?;
            read.last().filter(|last| last.identity == code.identity).map(|last| (last, (id, read.len() - 1)))
        };
        let track = |code: &Code, source: Option<InstPosition>, has_stayed: bool| {
            let (mut changes, start, actions) = match (source.map(at), revived(code), originals.get(code)) {
                (Some(old), ..) => {
                    let actions = [(!has_stayed).then_some(ChangeKind::Moved), code.edit_of(&old.code)];
                    (old.changes.clone(), old.start, actions)
                }
                (None, Some((read, start)), _) => (Vec::new(), Some(start), [code.edit_of(read), None]),
                (None, None, Some(original)) => (original.changes.clone(), None, [Some(ChangeKind::Copied), None]),
                (None, None, None) => (Vec::new(), None, [Some(ChangeKind::Added), None]),
            };
            actions.into_iter().flatten().for_each(|action| note(&mut changes, action, pass));
            TrackedInst { code: *code, start, changes }
        };
        let tracked: Vec<Vec<_>> = changed
            .iter()
            .zip(sources)
            .map(|((id, code), sources)| {
                let keys: Vec<_> = sources.iter().map(|&source| index_in(*id, source)).collect();
                code.iter()
                    .zip(sources)
                    .zip(stayed(&keys))
                    .map(|((code, source), has_stayed)| track(code, source, has_stayed))
                    .collect()
            })
            .collect();
        changed.iter().zip(tracked).for_each(|(&(id, _), code)| self.blocks[id].code = code);
        self.removals.extend(removed.into_iter().map(|start| (start, PassChange { what: ChangeKind::Removed, pass })));
    }

    /// The rows that show the input beside the current code, with each side in its own order.
    pub fn rows(&self) -> Vec<DiffRow> {
        let survivors: FxHashMap<_, _> =
            self.blocks.iter().flat_map(|past| &past.code).filter_map(|it| Some((it.start?, it))).collect();
        let row = |before: Option<ListingPosition>, after: Option<ListingPosition>, changes| DiffRow {
            before,
            after,
            changes,
        };
        let is_move = |change: &PassChange| change.what == ChangeKind::Moved;
        let keys = self.keys(|id| Some(id.index()).filter(|&index| index < self.input.len()));
        let mut rows = Vec::new();
        for (left, right) in aligned(self.input.len(), &keys) {
            let id = right.map_or_else(|| BlockId::new(left.expect("a row has a side")), |right| self.order[right]);
            let (past, is_paired) = (&self.blocks[id], left.is_some() && right.is_some());
            // Of two blocks that changed places, the alignment may show either as moved, whichever was recorded. Make
            // the notes agree with the alignment.
            let mut changes = past.changes.clone();
            changes.retain(|change| !(is_move(change) && (is_paired || past.is_in_cold_section)));
            if !is_paired && changes.is_empty() {
                changes.extend(self.last_reordering);
            }
            rows.push(row(left.map(|left| (left, None)), right.map(|right| (right, None)), changes));

            let (read, now) = (left.map_or(&[][..], |_| &self.input[id]), right.map_or(&[][..], |_| &past.code));
            let keys: Vec<_> = now.iter().map(|it| if is_paired { index_in(id, it.start) } else { None }).collect();
            for (old, new) in aligned(read.len(), &keys) {
                let changes = match (old, new) {
                    (Some(old), Some(new)) if read[old] == now[new].code => Vec::new(),
                    (_, Some(new)) => now[new].changes.clone(),
                    (old, None) => {
                        let start = (id, old.expect("a row has a side"));
                        match survivors.get(&start) {
                            Some(survivor) => survivor.changes.iter().copied().filter(is_move).collect(),
                            None => self.removals.get(&start).into_iter().copied().collect(),
                        }
                    }
                };
                rows.push(row(left.zip(old.map(Some)), right.zip(new.map(Some)), changes));
            }
        }
        rows
    }
}

/// The instruction's index, if `position` is in block `id`.
fn index_in(id: BlockId, position: Option<InstPosition>) -> Option<usize> {
    position.filter(|position| position.0 == id).map(|position| position.1)
}
