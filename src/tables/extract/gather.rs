//! Lays out one stencil from the pieces that it refers to, directly or indirectly, and turns their references into
//! patches.
//!
//! Rare blocks and called helpers go to the stencil's cold part. The compiler's tables of addresses go to its data
//! part, as does any data that refers to a hole or a label. Everything else is a [constant](super::constants). The
//! target of a short-range field is placed in the same part as the field, to stay in range.

use rustc_hash::FxHashMap;
use stencilopt_runtime::tables::{Base, Field, Machine, PAGE, Part};

use super::assembled::{Piece, Reference, Referent};
use super::constants::Constants;
use super::model::pointer_field;
use super::numbering::Numbering;
use super::parameters::{Parameters, SymbolRole};
use super::relocation::is_branch;
use super::steps::Steps;
use super::{Blob, FormBody, Input, Patch, PatchValue, StencilTable, VariantCondition, machine, tail};
use crate::value::formula::{Formula, Step};
use crate::value::opcode::{Opcode, low_bits};
use crate::{Arch, Fault};

/// The state that all stencils share during extraction.
pub struct Shared<'a> {
    pub arch: Arch,
    pub pieces: &'a [Piece],
    pub hosts: Numbering<String>,
    pub constants: Constants<'a>,
    /// For each named piece that cannot be a constant, the name of the one stencil that may use its address.
    pub copied_by: FxHashMap<usize, String>,
}

/// Gathers one form of a stencil.
struct Gatherer<'a, 'b, 'c> {
    name: &'b str,
    shared: &'b mut Shared<'a>,
    machine: &'static Machine,
    parameters: &'b mut Parameters<'c>,
    steps: &'b mut Steps,
    conditions: Vec<VariantCondition>,
    /// The index of the piece that holds the form's hot code.
    own: usize,
    parts: [Blob; 3],
    patches: Vec<Patch>,
    /// The offset of each placed piece, by the piece and the part. A piece may be placed in several parts.
    placed: FxHashMap<(usize, Part), usize>,
    /// The worklist of pieces whose references become patches: each piece, its part and its offset.
    queue: Vec<(usize, Part, usize)>,
    /// The offset of each GOT slot, by its referent, its addend and its part.
    slots: FxHashMap<(Referent, i64, Part), usize>,
    /// Whether anything but a branch in the cold part refers to the continuation's symbol. If so, the runtime must not
    /// move the end of the hot code by dropping the last jump.
    is_end_pinned: bool,
}

/// Builds the table of the stencil `name`. `forms` are the pieces of its variants, followed by its general form.
pub fn gather(
    name: &str,
    forms: impl Iterator<Item = usize>,
    mut parameters: Parameters,
    shared: &mut Shared,
) -> Result<StencilTable, Fault> {
    let mut steps = Steps::default();
    let forms = forms.map(|own| gather_form(name, own, &mut parameters, &mut steps, shared));
    let mut variants = forms.collect::<Result<Vec<_>, _>>()?;
    let ((parameters, new_index), mut steps) = (parameters.finish(), steps.finish());
    for patch in variants.iter_mut().flat_map(|(_, body)| &mut body.patches) {
        if let PatchValue::Hole(index) | PatchValue::Label(index) = &mut patch.value {
            *index = new_index[*index];
        }
    }
    for step in &mut steps {
        if let Step::Symbol(Input::Hole(index)) = step {
            *index = new_index[*index];
        }
    }
    // A variant without conditions is correct for all values, so the forms after it would never be used.
    variants.truncate(variants.iter().position(|form| form.0.is_empty()).map_or(usize::MAX, |first| first + 1));
    let (_, body) = variants.pop().expect("a stencil has a general form");
    Ok(StencilTable { name: name.to_owned(), parameters, contract: None, steps, variants, body })
}

fn gather_form(
    name: &str,
    own: usize,
    parameters: &mut Parameters,
    steps: &mut Steps,
    shared: &mut Shared,
) -> Result<(Vec<VariantCondition>, FormBody), Fault> {
    let piece = &shared.pieces[own];
    let empty = || Blob { bytes: Vec::new(), align: 1 };
    let mut gatherer = Gatherer {
        name,
        machine: machine(shared.arch),
        shared,
        parameters,
        steps,
        conditions: Vec::new(),
        own,
        parts: [Blob { bytes: piece.bytes.clone(), align: piece.info.align }, empty(), empty()],
        patches: Vec::new(),
        placed: FxHashMap::default(),
        queue: vec![(own, Part::Hot, 0)],
        slots: FxHashMap::default(),
        is_end_pinned: false,
    };
    for formula in &piece.assumptions {
        let step = gatherer.formula(formula)?;
        gatherer.conditions.push(VariantCondition { step, field: None });
    }
    let mut next = 0;
    while let Some(&(index, part, start)) = gatherer.queue.get(next) {
        let piece = &gatherer.shared.pieces[index];
        if let Some(fault) = &piece.fault {
            return Err(fault.clone());
        }
        for reference in &piece.references {
            gatherer.add(part, start + reference.offset, reference)?;
        }
        next += 1;
    }
    let code_align = gatherer.parts[Part::Hot as usize].align.max(gatherer.parts[Part::Cold as usize].align);
    if code_align > PAGE { Err(Fault::CodeAlignment(code_align)) } else { Ok(gatherer.finish()) }
}

impl Gatherer<'_, '_, '_> {
    /// The step whose value is the parameter `index`.
    fn hole(&mut self, index: usize) -> usize {
        self.steps
            .add(Step::Symbol(Input::Hole(index)), low_bits(self.parameters.list[index].kind.bits(self.shared.arch)))
    }

    /// The step whose value is the low `bits` bits of the parameter `index`.
    fn narrow(&mut self, index: usize, bits: u32) -> usize {
        let whole = self.hole(index);
        self.steps.truncate(whole, bits)
    }

    /// The step that has a symbol's value.
    fn symbol(&mut self, symbol: &str) -> Result<usize, Fault> {
        let word = 8 * u32::from(self.shared.arch.pointer_size());
        Ok(match self.parameters.role(symbol)? {
            SymbolRole::Parameter(index) if !self.parameters.list[index].kind.is_label() => self.narrow(index, word),
            SymbolRole::Narrow(index, bits) => self.narrow(index, bits),
            SymbolRole::HighHalf(index) => {
                let whole = self.hole(index);
                self.steps.operate_with_number(Opcode::LShr, whole, 32)
            }
            SymbolRole::Host => {
                self.steps.add(Step::Symbol(Input::Host(self.shared.hosts.number(symbol.to_owned()))), low_bits(word))
            }
            SymbolRole::Parameter(_) | SymbolRole::Continuation => {
                return Err(Fault::LabelInFormula(symbol.to_owned()));
            }
        })
    }

    fn formula(&mut self, formula: &Formula<String>) -> Result<usize, Fault> {
        let mut fault = None;
        let formula = formula.map(|symbol| self.symbol(symbol).map_err(|it| fault = Some(it)).unwrap_or_default());
        fault.map_or_else(|| Ok(self.steps.lower(&formula)), Err)
    }

    fn own_size(&self) -> usize {
        self.shared.pieces[self.own].bytes.len()
    }

    /// Turns a reference at `offset` in `part` into a patch, and places the referent if this form needs a copy of it.
    fn add(&mut self, part: Part, offset: usize, reference: &Reference) -> Result<(), Fault> {
        let mut field = reference.field;
        let required_part = matches!(field, Field::Literal19 | Field::Adr21 | Field::Branch14).then_some(part);
        let (value, start) = match (&reference.to, reference.slot) {
            (to, Some(inner)) => self.slot(to, inner, required_part)?,
            (&Referent::Piece(piece), None) if self.is_constant(piece, field) => {
                (PatchValue::Constant(self.shared.constants.number(piece)), 0)
            }
            (&Referent::Piece(piece), None) => {
                let is_branch =
                    field == Field::Branch14 || is_branch(field, &self.parts[part as usize].bytes[..offset]);
                self.check_copyable(piece, reference, is_branch)?;
                self.place_piece(piece, required_part)
            }
            (to @ Referent::Formula(formula), None) if field == Field::Pooled19 => match formula.as_symbol() {
                Some(symbol) => self.slot(&Referent::Symbol(symbol.clone()), 0, None)?,
                None => self.slot(to, 0, None)?,
            },
            (Referent::Formula(formula), None) => {
                let step = self.formula(formula)?;
                self.conditions.push(VariantCondition { step, field: Some(field) });
                (PatchValue::Step(step), 0)
            }
            (Referent::Symbol(symbol), None) => match self.parameters.role(symbol)? {
                SymbolRole::Continuation => {
                    self.is_end_pinned |= !self.is_cold_branch(part, offset, field);
                    self.continuation()
                }
                SymbolRole::Narrow(index, bits) => (PatchValue::Step(self.narrow(index, bits)), 0),
                SymbolRole::Parameter(index) if self.parameters.list[index].kind.is_label() => {
                    (PatchValue::Label(index), 0)
                }
                SymbolRole::Parameter(index) => (PatchValue::Hole(index), 0),
                SymbolRole::HighHalf(index) => {
                    field = Field::High32;
                    (PatchValue::Hole(index), 0)
                }
                SymbolRole::Host if field.encoding().base == Base::Zero => (PatchValue::Step(self.symbol(symbol)?), 0),
                SymbolRole::Host => (PatchValue::Host(self.shared.hosts.number(symbol.clone())), 0),
            },
        };
        let patch = Patch { part, offset, field, value, addend: reference.addend.wrapping_add(start as i64) };
        if !patch.is_immediate() && i32::try_from(patch.addend).is_err() {
            return Err(Fault::HugeAddend(reference.to.name().to_owned()));
        }
        self.patch(patch);
        Ok(())
    }

    /// Records a patch. A distance within one part is the same in every copy, so it is written now instead.
    fn patch(&mut self, mut patch: Patch) {
        let exact = i64::from(self.machine.branch_addend);
        if (patch.value, patch.addend) == (PatchValue::Part(Part::Hot), self.own_size() as i64 + exact)
            && self.is_cold_branch(patch.part, patch.offset, patch.field)
        {
            (patch.value, patch.addend) = (PatchValue::Next, exact);
        }
        let word = &mut self.parts[patch.part as usize].bytes[patch.offset..];
        let is_inner = patch.value == PatchValue::Part(patch.part) && patch.field.encoding().base == Base::Place;
        if !(is_inner && patch.field.write(word, patch.addend as u64, patch.offset as u64)) {
            // Clear the field, since some object formats store the addend in it.
            _ = patch.field.write(word, 0, 0);
            self.patches.push(patch);
        }
    }

    fn is_cold_branch(&self, part: Part, offset: usize, field: Field) -> bool {
        part == Part::Cold && is_branch(field, &self.parts[part as usize].bytes[..offset])
    }

    /// Whether `field` should refer to the piece `index` as a constant, rather than to a copy in this stencil.
    /// Shareable pieces whose addresses may be compared are constants, and so is plain data, unless the field's range
    /// is too short.
    fn is_constant(&self, index: usize, field: Field) -> bool {
        let (piece, constants) = (&self.shared.pieces[index], &self.shared.constants);
        let is_plain_data = !piece.info.has_code && piece.references.is_empty();
        constants.is_shareable(index)
            && !matches!(field, Field::Literal19 | Field::Branch14)
            && (constants.has_identity(index) || is_plain_data && field != Field::Adr21)
    }

    /// Refuses a named piece that must be duplicated in each copy if a second stencil uses its address, since the two
    /// stencils would disagree on that address. Branches are exempt, as they do not expose the address. So are labels
    /// within code and tables of such labels, which are meant to belong to the running copy.
    fn check_copyable(&mut self, index: usize, reference: &Reference, is_branch: bool) -> Result<(), Fault> {
        let pieces = self.shared.pieces;
        let Piece { info, references, .. } = &pieces[index];
        let is_to_label =
            |it: &Reference| matches!(it.to, Referent::Piece(to) if pieces[to].info.has_code && it.addend > 0);
        let is_of_labels = is_to_label(reference) || !references.is_empty() && references.iter().all(is_to_label);
        match &info.name {
            Some(name)
                if !(info.is_stencil || is_branch || is_of_labels || self.shared.constants.is_shareable(index)) =>
            {
                let user = self.shared.copied_by.entry(index).or_insert_with(|| self.name.to_owned());
                if user == self.name { Ok(()) } else { Err(Fault::AddressPerCopy(name.clone())) }
            }
            _ => Ok(()),
        }
    }

    fn continuation(&self) -> (PatchValue, usize) {
        (PatchValue::Part(Part::Hot), self.own_size())
    }

    /// The GOT slot that holds `to + inner`, as a value and an offset from it. The slot is created on first use, in
    /// `required_part` if that is given.
    fn slot(&mut self, to: &Referent, inner: i64, required_part: Option<Part>) -> Result<(PatchValue, usize), Fault> {
        if let (Referent::Symbol(symbol), 0, None) = (to, inner, required_part)
            && let SymbolRole::Host = self.parameters.role(symbol)?
        {
            return Ok((PatchValue::HostSlot(self.shared.hosts.number(symbol.clone())), 0));
        }
        let part = required_part.unwrap_or(Part::Data);
        let key = (to.clone(), inner, part);
        if !self.slots.contains_key(&key) {
            let field = pointer_field(self.shared.arch);
            let size = field.encoding().size;
            let offset = self.append(part, &[0; 8][..size], size);
            self.slots.insert(key.clone(), offset);
            self.add(part, offset, &Reference { offset, field, to: to.clone(), slot: None, addend: inner })?;
        }
        Ok((PatchValue::Part(part), self.slots[&key]))
    }

    /// Places the piece `index`, in `required_part` if that is given, unless it is there already. Returns its address
    /// as a value and an offset from it.
    fn place_piece(&mut self, index: usize, required_part: Option<Part>) -> (PatchValue, usize) {
        let piece = &self.shared.pieces[index];
        let part = match required_part {
            _ if index == self.own => return (PatchValue::Part(Part::Hot), 0),
            Some(part) => part,
            None if piece.info.has_code => Part::Cold,
            None => Part::Data,
        };
        if !self.placed.contains_key(&(index, part)) {
            let start = self.append(part, &piece.bytes, piece.info.align);
            self.placed.insert((index, part), start);
            self.queue.push((index, part, start));
            if piece.info.is_stencil {
                // A compiler that finds two stencils equal may make one jump to the other. The copy of the other falls
                // through at its end, so it needs a jump to this stencil's continuation.
                let (value, end) = self.continuation();
                let jump = self.append(part, self.machine.jump, 1);
                self.set_jump_target(part, jump, value, end);
            }
        }
        (PatchValue::Part(part), self.placed[&(index, part)])
    }

    /// Appends `bytes` to a part, and returns their offset. The first addition to the hot part is preceded by a jump,
    /// which `finish` points past all additions.
    fn append(&mut self, part: Part, bytes: &[u8], align: usize) -> usize {
        let is_first_addition = part == Part::Hot && self.parts[Part::Hot as usize].bytes.len() == self.own_size();
        let block = &mut self.parts[part as usize];
        if is_first_addition {
            block.bytes.extend(self.machine.jump);
        }
        let instruction = if part == Part::Data { 1 } else { self.machine.nop.len() };
        block.align = block.align.max(align);
        let start = block.bytes.len().next_multiple_of(align);
        block.bytes.resize(start, 0);
        block.bytes.extend(bytes);
        block.bytes.resize(block.bytes.len().next_multiple_of(instruction), 0);
        start
    }

    /// Points the jump at offset `jump` in `part` to `value + start`.
    fn set_jump_target(&mut self, part: Part, jump: usize, value: PatchValue, start: usize) {
        let field = self.machine.jump_field;
        let offset = jump + self.machine.jump.len() - field.encoding().size;
        self.patch(Patch { part, offset, field, value, addend: start as i64 + i64::from(self.machine.branch_addend) });
    }

    fn finish(mut self) -> (Vec<VariantCondition>, FormBody) {
        let (own_size, size) = (self.own_size(), self.parts[Part::Hot as usize].bytes.len());
        if size > own_size {
            // The stencil's own code falls through into a jump over the pieces and slots that were appended to the hot
            // part.
            self.set_jump_target(Part::Hot, own_size, PatchValue::Part(Part::Hot), size);
        }
        let (parts, patches, info) = (self.parts, self.patches, &self.shared.pieces[self.own].info);
        let mut body =
            FormBody { parts, patches, last_branch: None, last_jump: None, ends_in_return: info.ends_in_return };
        if size == own_size && !self.is_end_pinned {
            tail::find(&mut body, info.rewritable_tail, self.shared.arch);
        }
        self.conditions.sort();
        self.conditions.dedup();
        (self.conditions, body)
    }
}
