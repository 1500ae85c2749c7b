//! Lays out one stencil from the pieces that it reaches, and turns their references into patches.
//!
//! Rare blocks and the helpers that it calls go to its cold code. The compiler's tables of addresses go to its own data,
//! as does whatever names a hole or a label. All else is a [constant](super::constants). What a short field refers to
//! stays beside that field.

use rustc_hash::FxHashMap;
use stencilopt_runtime::tables::{Base, Field, Machine, PAGE, Part};

use super::assembled::{Piece, Reference, Referent};
use super::constants::Constants;
use super::model::pointer_field;
use super::numbering::Numbering;
use super::parameters::{Parameters, Role};
use super::relocation::is_branch;
use super::steps::Steps;
use super::{Blob, Body, Condition, Input, Patch, StencilTable, Value, machine, tail};
use crate::value::formula::{Formula, Step};
use crate::value::opcode::{Opcode, low_bits};
use crate::{Arch, Fault};

/// What all stencils draw on.
pub struct Shared<'a> {
    pub arch: Arch,
    pub pieces: &'a [Piece],
    pub hosts: Numbering<String>,
    pub constants: Constants<'a>,
    /// The stencil that takes a copy of each named piece that cannot be a constant.
    pub copied_by: FxHashMap<usize, String>,
}

/// Gathers one form of a stencil.
struct Gatherer<'a, 'b, 'c> {
    name: &'b str,
    shared: &'b mut Shared<'a>,
    machine: &'static Machine,
    parameters: &'b mut Parameters<'c>,
    steps: &'b mut Steps,
    conditions: Vec<Condition>,
    /// The form's own piece.
    own: usize,
    parts: [Blob; 3],
    patches: Vec<Patch>,
    /// Where each piece is, in each part that has it.
    placed: FxHashMap<(usize, Part), usize>,
    /// The same, in order: the pieces whose references are read in turn.
    queue: Vec<(usize, Part, usize)>,
    /// Where each GOT slot is.
    slots: FxHashMap<(Referent, i64, Part), usize>,
    /// Whether something that is no [`Value::Next`] refers to the continuation's symbol.
    is_end_pinned: bool,
}

/// `forms` are the pieces of the stencil's variants, and then of its general form.
pub fn gather(
    name: &str,
    forms: impl Iterator<Item = usize>,
    mut parameters: Parameters,
    shared: &mut Shared,
) -> Result<StencilTable, Fault> {
    let mut steps = Steps::default();
    let forms = forms.map(|own| gather_form(name, own, &mut parameters, &mut steps, shared));
    let mut variants = forms.collect::<Result<Vec<_>, _>>()?;
    let ((parameters, moved), mut steps) = (parameters.finish(), steps.finish());
    for patch in variants.iter_mut().flat_map(|(_, body)| &mut body.patches) {
        if let Value::Hole(index) | Value::Label(index) = &mut patch.value {
            *index = moved[*index];
        }
    }
    for step in &mut steps {
        if let Step::Symbol(Input::Hole(index)) = step {
            *index = moved[*index];
        }
    }
    // A variant without conditions is right for every value, and hides the forms after it.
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
) -> Result<(Vec<Condition>, Body), Fault> {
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
        parts: [Blob { bytes: piece.bytes.clone(), align: piece.shape.align }, empty(), empty()],
        patches: Vec::new(),
        placed: FxHashMap::default(),
        queue: vec![(own, Part::Hot, 0)],
        slots: FxHashMap::default(),
        is_end_pinned: false,
    };
    for formula in &piece.assumptions {
        let step = gatherer.formula(formula)?;
        gatherer.conditions.push(Condition { step, field: None });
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
    fn hole(&mut self, index: usize) -> usize {
        self.steps
            .add(Step::Symbol(Input::Hole(index)), low_bits(self.parameters.list[index].kind.bits(self.shared.arch)))
    }

    fn narrow(&mut self, index: usize, bits: u32) -> usize {
        let whole = self.hole(index);
        self.steps.cut(whole, bits)
    }

    /// The step that has a symbol's value.
    fn symbol(&mut self, symbol: &str) -> Result<usize, Fault> {
        let word = 8 * u32::from(self.shared.arch.pointer_size());
        Ok(match self.parameters.role(symbol)? {
            Role::Parameter(index) if !self.parameters.list[index].kind.is_label() => self.narrow(index, word),
            Role::Narrow(index, bits) => self.narrow(index, bits),
            Role::HighHalf(index) => {
                let whole = self.hole(index);
                self.steps.with(Opcode::LShr, whole, 32)
            }
            Role::Host => {
                self.steps.add(Step::Symbol(Input::Host(self.shared.hosts.number(symbol.to_owned()))), low_bits(word))
            }
            Role::Parameter(_) | Role::Continuation => return Err(Fault::LabelInFormula(symbol.to_owned())),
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

    fn add(&mut self, part: Part, offset: usize, reference: &Reference) -> Result<(), Fault> {
        let mut field = reference.field;
        let beside = matches!(field, Field::Literal19 | Field::Adr21 | Field::Branch14).then_some(part);
        let (value, start) = match (&reference.to, reference.slot) {
            (to, Some(inner)) => self.slot(to, inner, beside)?,
            (&Referent::Piece(piece), None) if self.is_constant(piece, field) => {
                (Value::Constant(self.shared.constants.number(piece)), 0)
            }
            (&Referent::Piece(piece), None) => {
                let is_branch =
                    field == Field::Branch14 || is_branch(field, &self.parts[part as usize].bytes[..offset]);
                self.check_copyable(piece, reference, is_branch)?;
                self.reach(piece, beside)
            }
            (to @ Referent::Formula(formula), None) if field == Field::Pooled19 => match formula.as_symbol() {
                Some(symbol) => self.slot(&Referent::Symbol(symbol.clone()), 0, None)?,
                None => self.slot(to, 0, None)?,
            },
            (Referent::Formula(formula), None) => {
                let step = self.formula(formula)?;
                self.conditions.push(Condition { step, field: Some(field) });
                (Value::Step(step), 0)
            }
            (Referent::Symbol(symbol), None) => match self.parameters.role(symbol)? {
                Role::Continuation => {
                    self.is_end_pinned |= !self.is_cold_branch(part, offset, field);
                    self.continuation()
                }
                Role::Narrow(index, bits) => (Value::Step(self.narrow(index, bits)), 0),
                Role::Parameter(index) if self.parameters.list[index].kind.is_label() => (Value::Label(index), 0),
                Role::Parameter(index) => (Value::Hole(index), 0),
                Role::HighHalf(index) => {
                    field = Field::High32;
                    (Value::Hole(index), 0)
                }
                Role::Host if field.encoding().base == Base::Zero => (Value::Step(self.symbol(symbol)?), 0),
                Role::Host => (Value::Host(self.shared.hosts.number(symbol.clone())), 0),
            },
        };
        let patch = Patch { part, offset, field, value, addend: reference.addend.wrapping_add(start as i64) };
        if !patch.is_immediate() && i32::try_from(patch.addend).is_err() {
            return Err(Fault::HugeAddend(reference.to.name().to_owned()));
        }
        self.patch(patch);
        Ok(())
    }

    /// Records a patch, unless it is a distance within one part, which is known now.
    fn patch(&mut self, mut patch: Patch) {
        let exact = i64::from(self.machine.branch_addend);
        if (patch.value, patch.addend) == (Value::Part(Part::Hot), self.own_size() as i64 + exact)
            && self.is_cold_branch(patch.part, patch.offset, patch.field)
        {
            (patch.value, patch.addend) = (Value::Next, exact);
        }
        let word = &mut self.parts[patch.part as usize].bytes[patch.offset..];
        let is_inner = patch.value == Value::Part(patch.part) && patch.field.encoding().base == Base::Place;
        if !(is_inner && patch.field.write(word, patch.addend as u64, patch.offset as u64)) {
            // Some formats leave the addend there.
            _ = patch.field.write(word, 0, 0);
            self.patches.push(patch);
        }
    }

    fn is_cold_branch(&self, part: Part, offset: usize, field: Field) -> bool {
        part == Part::Cold && is_branch(field, &self.parts[part as usize].bytes[..offset])
    }

    /// Whether a field refers to the program's one copy of a piece. That is so wherever an address may be compared.
    fn is_constant(&self, index: usize, field: Field) -> bool {
        let (piece, constants) = (&self.shared.pieces[index], &self.shared.constants);
        let is_plain_data = !piece.shape.has_code && piece.references.is_empty();
        constants.is_shareable(index)
            && !matches!(field, Field::Literal19 | Field::Branch14)
            && (constants.has_identity(index) || is_plain_data && field != Field::Adr21)
    }

    /// Refuses a piece that each copy needs its own of, if two stencils could compare its addresses. A label belongs to
    /// the copy that is running, and so does a table whose addresses are all labels.
    fn check_copyable(&mut self, index: usize, reference: &Reference, is_branch: bool) -> Result<(), Fault> {
        let pieces = self.shared.pieces;
        let Piece { shape, references, .. } = &pieces[index];
        let is_to_label =
            |it: &Reference| matches!(it.to, Referent::Piece(to) if pieces[to].shape.has_code && it.addend > 0);
        let is_of_labels = is_to_label(reference) || !references.is_empty() && references.iter().all(is_to_label);
        match &shape.name {
            Some(name)
                if !(shape.is_stencil || is_branch || is_of_labels || self.shared.constants.is_shareable(index)) =>
            {
                let user = self.shared.copied_by.entry(index).or_insert_with(|| self.name.to_owned());
                if user == self.name { Ok(()) } else { Err(Fault::AddressPerCopy(name.clone())) }
            }
            _ => Ok(()),
        }
    }

    fn continuation(&self) -> (Value, usize) {
        (Value::Part(Part::Hot), self.own_size())
    }

    fn slot(&mut self, to: &Referent, inner: i64, beside: Option<Part>) -> Result<(Value, usize), Fault> {
        if let (Referent::Symbol(symbol), 0, None) = (to, inner, beside)
            && let Role::Host = self.parameters.role(symbol)?
        {
            return Ok((Value::HostSlot(self.shared.hosts.number(symbol.clone())), 0));
        }
        let part = beside.unwrap_or(Part::Data);
        let key = (to.clone(), inner, part);
        if !self.slots.contains_key(&key) {
            let field = pointer_field(self.shared.arch);
            let size = field.encoding().size;
            let offset = self.append(part, &[0; 8][..size], size);
            self.slots.insert(key.clone(), offset);
            self.add(part, offset, &Reference { offset, field, to: to.clone(), slot: None, addend: inner })?;
        }
        Ok((Value::Part(part), self.slots[&key]))
    }

    /// Where `index` starts, once it is placed.
    fn reach(&mut self, index: usize, beside: Option<Part>) -> (Value, usize) {
        let piece = &self.shared.pieces[index];
        let part = match beside {
            _ if index == self.own => return (Value::Part(Part::Hot), 0),
            Some(part) => part,
            None if piece.shape.has_code => Part::Cold,
            None => Part::Data,
        };
        if !self.placed.contains_key(&(index, part)) {
            let start = self.append(part, &piece.bytes, piece.shape.align);
            self.placed.insert((index, part), start);
            self.queue.push((index, part, start));
            if piece.shape.is_stencil {
                // A compiler that finds two stencils equal may make one jump to the other, which falls off its end.
                let (value, end) = self.continuation();
                let jump = self.append(part, self.machine.jump, 1);
                self.aim_jump(part, jump, value, end);
            }
        }
        (Value::Part(part), self.placed[&(index, part)])
    }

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

    fn aim_jump(&mut self, part: Part, jump: usize, value: Value, start: usize) {
        let field = self.machine.jump_field;
        let offset = jump + self.machine.jump.len() - field.encoding().size;
        self.patch(Patch { part, offset, field, value, addend: start as i64 + i64::from(self.machine.branch_addend) });
    }

    fn finish(mut self) -> (Vec<Condition>, Body) {
        let (own_size, size) = (self.own_size(), self.parts[Part::Hot as usize].bytes.len());
        if size > own_size {
            // The stencil falls into the jump over what had to stay beside it.
            self.aim_jump(Part::Hot, own_size, Value::Part(Part::Hot), size);
        }
        let (parts, patches, shape) = (self.parts, self.patches, &self.shared.pieces[self.own].shape);
        let mut body =
            Body { parts, patches, last_branch: None, last_jump: None, ends_in_return: shape.ends_in_return };
        if size == own_size && !self.is_end_pinned {
            tail::find(&mut body, shape.sealed, self.shared.arch);
        }
        self.conditions.sort();
        self.conditions.dedup();
        (self.conditions, body)
    }
}
