//! Lays out each form of a stencil in the two areas of memory that `jit.c` gives it.
//!
//! ```text
//! code    the hot part and padding, or else a jump to the data
//! data    the hot part if it is not in the code, the cold part, the data, the constants, room for slots and veneers
//! ```

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use stencilopt_runtime::tables::{Base, Field, Machine, Part, Reach};

use super::forms::{ChosenForms, size_in_line};
use crate::tables::extract::{
    Blob, FormBody, Input, Patch, PatchValue, StencilTable, Tables, VariantCondition, machine,
};
use crate::value::formula::Step;
use crate::{Arch, Fault};

/// The parameter name for the label that 3.14's shim calls, which is the trace's code right after the shim.
pub const SHIM_CALLEE: &str = "callee_trace";

/// Each hole and label of CPython's template: its name, its value in C, and how many bits that has at most.
const PARAMETERS: [(&str, &str, u32); 11] = [
    ("oparg", "instruction->oparg", 16),
    ("operand0", "instruction->operand0", 64),
    ("operand0_hi", "(instruction->operand0 >> 32)", 32),
    ("operand0_lo", "(uint32_t)instruction->operand0", 32),
    ("operand1", "instruction->operand1", 64),
    ("operand1_hi", "(instruction->operand1 >> 32)", 32),
    ("operand1_lo", "(uint32_t)instruction->operand1", 32),
    ("target", "instruction->target", 32),
    ("executor", "(uintptr_t)executor", 64),
    ("jump_target", "state->instruction_starts[instruction->jump_target]", 64),
    ("error_target", "state->instruction_starts[instruction->error_target]", 64),
];

/// x86's recommended no-ops, indexed by their length minus one.
const X86_NOPS: [&[u8]; 9] = [
    &[0x90],
    &[0x66, 0x90],
    &[0x0f, 0x1f, 0],
    &[0x0f, 0x1f, 0x40, 0],
    &[0x0f, 0x1f, 0x44, 0, 0],
    &[0x66, 0x0f, 0x1f, 0x44, 0, 0],
    &[0x0f, 0x1f, 0x80, 0, 0, 0, 0],
    &[0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
    &[0x66, 0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
];

/// More no-ops than this take longer than a jump over them.
const MAX_NOPS: usize = 6;

/// What `jit.c` calls a `StencilGroup`.
pub struct StencilGroup<'t> {
    pub stencil: &'t StencilTable,
    /// The value of each of the stencil's parameters, in C.
    pub parameters: Vec<&'static str>,
    pub code_size: usize,
    pub data_size: usize,
    /// The ordinals of the shared GOT slots that the stencil may use.
    pub got: BTreeSet<usize>,
    pub forms: Vec<PlacedForm<'t>>,
}

/// One form of a stencil, laid out in the code and data areas.
pub struct PlacedForm<'t> {
    pub conditions: &'t [VariantCondition],
    pub body: &'t FormBody,
    pub code: Vec<u8>,
    pub data: Vec<u8>,
    /// The alignment that the generated code must round the data's start up to, or 1 if `jit.c` already aligns it
    /// enough.
    pub data_align: usize,
    pub writes: Vec<Write>,
    /// The size of `data` plus the room reserved after it for slots and veneers, which are written only when needed.
    data_end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Code,
    Data,
}

/// An area of one copy of a stencil, and an offset in that area.
pub type AreaOffset = (Area, usize);

/// `source + addend` goes into the field at `at`.
pub struct Write {
    pub at: AreaOffset,
    pub field: Field,
    pub source: WriteSource,
    pub addend: i64,
}

pub enum WriteSource {
    Parameter(usize),
    Step(usize),
    InCopy(AreaOffset),
    Host(usize),
    /// The target of a branch: the host if it is in range, or else the veneer at this offset in the data.
    Branch {
        host: usize,
        veneer: usize,
    },
    /// A GOT slot that holds a host's address. If `has_direct_form` and the host is in range, the instruction is
    /// relaxed to refer to the host directly.
    Slot {
        host: usize,
        slot: Slot,
        has_direct_form: bool,
    },
}

#[derive(Clone, Copy)]
pub enum Slot {
    /// The ordinal of a slot that the whole trace shares.
    Shared(usize),
    /// The offset of a slot in this copy's data.
    Own(usize),
}

impl<'t> StencilGroup<'t> {
    /// Lays out the forms of `stencil`. `ordinals` maps each host that has a shared GOT slot to that slot's ordinal.
    pub fn new(
        tables: &'t Tables,
        stencil: &'t StencilTable,
        ordinals: &FxHashMap<usize, usize>,
    ) -> Result<Self, Fault> {
        let parameters = stencil.parameters.iter().map(|parameter| match parameter.name.as_str() {
            SHIM_CALLEE => Ok(("", 64)),
            name => match PARAMETERS.iter().find(|known| known.0 == name) {
                Some(&(_, value, bits)) => Ok((value, bits)),
                None => Err(Fault::UnknownToCPython(format!("_JIT_{}", name.to_uppercase()))),
            },
        });
        let (parameters, bits): (Vec<_>, Vec<_>) = parameters.collect::<Result<_, _>>()?;
        let ChosenForms { code_size, list } = ChosenForms::choose(stencil, machine(tables.target.arch));
        let forms = list.into_iter().map(|(conditions, body)| {
            let (code, data, writes) = Default::default();
            let form = PlacedForm { conditions, body, code, data, data_align: 1, writes, data_end: 0 };
            let (machine, constants, room) = (machine(tables.target.arch), Vec::new(), FxHashMap::default());
            FormPlacer { tables, stencil, machine, ordinals, bits: &bits, code_size, form, constants, room }.finish()
        });
        let forms = forms.collect::<Result<Vec<_>, _>>()?;
        let got = forms.iter().flat_map(|form| &form.writes).filter_map(|write| match write.source {
            WriteSource::Slot { slot: Slot::Shared(ordinal), .. } => Some(ordinal),
            _ => None,
        });
        let data_size = forms.iter().map(|form| form.data_end + form.data_align - 1).max().unwrap_or(0);
        // The shared slots follow the last copy's data, and AArch64 needs them aligned.
        let data_size = data_size.next_multiple_of(if tables.target.arch == Arch::AArch64 { 8 } else { 1 });
        Ok(StencilGroup { stencil, parameters, code_size, data_size, got: got.collect(), forms })
    }
}

/// Lays out one form.
struct FormPlacer<'t, 'g> {
    tables: &'t Tables,
    stencil: &'t StencilTable,
    machine: &'static Machine,
    ordinals: &'g FxHashMap<usize, usize>,
    /// How many bits each parameter has at most.
    bits: &'g [u32],
    code_size: usize,
    form: PlacedForm<'t>,
    /// The number of each constant placed so far, and its offset in the data.
    constants: Vec<(usize, usize)>,
    /// The offset in the data of each veneer or slot, by its host and its size.
    room: FxHashMap<(usize, usize), usize>,
}

impl<'t> FormPlacer<'t, '_> {
    fn finish(mut self) -> Result<PlacedForm<'t>, Fault> {
        let ([hot, cold, data], instruction) = (&self.form.body.parts, self.machine.nop.len());
        let end = (Area::Code, self.code_size);
        let hot_start =
            if size_in_line(self.stencil, self.form.body, self.machine).is_some_and(|size| size <= self.code_size) {
                self.form.code = hot.bytes.clone();
                (Area::Code, 0)
            } else {
                self.append(hot);
                self.jump(Area::Data, end);
                self.jump(Area::Code, (Area::Data, 0));
                (Area::Data, 0)
            };
        self.pad();
        let starts = [hot_start, (Area::Data, self.append(cold)), (Area::Data, self.append(data))];
        let mut patches: Vec<_> = self.form.body.patches.iter().map(|it| (starts[it.part as usize], it)).collect();
        let mut next = 0;
        while let Some(&(_, patch)) = patches.get(next) {
            if let PatchValue::Constant(number) = patch.value
                && self.constants.iter().all(|placed| placed.0 != number)
            {
                let constant = &self.tables.constants[number];
                let start = self.append(&constant.block);
                self.constants.push((number, start));
                patches.extend(constant.patches.iter().map(|patch| ((Area::Data, start), patch)));
            }
            next += 1;
        }
        self.form.data_end = self.form.data.len();
        for ((area, start), patch) in patches {
            let at = (area, start + patch.offset);
            let source = self.source(at, patch, starts)?;
            self.form.writes.push(Write { at, field: patch.field, source, addend: patch.addend });
        }
        if self.form.data_align <= instruction {
            self.form.data_align = 1;
        }
        Ok(self.form)
    }

    fn bytes(&mut self, area: Area) -> &mut Vec<u8> {
        if area == Area::Code { &mut self.form.code } else { &mut self.form.data }
    }

    /// Appends a block to the data, and returns where it starts.
    fn append(&mut self, block: &Blob) -> usize {
        let align = if block.bytes.is_empty() { 1 } else { block.align };
        let start = self.form.data.len().next_multiple_of(align);
        self.form.data.resize(start, 0);
        self.form.data.extend(&block.bytes);
        self.form.data_align = self.form.data_align.max(align);
        start
    }

    fn jump(&mut self, area: Area, to: AreaOffset) {
        let Machine { jump, jump_field: field, branch_addend, .. } = *self.machine;
        self.bytes(area).extend(jump);
        let at = (area, self.bytes(area).len() - field.encoding().size);
        self.form.writes.push(Write { at, field, source: WriteSource::InCopy(to), addend: branch_addend.into() });
    }

    /// Pads the code to `code_size` with no-ops. A long padding starts with a jump to its end.
    fn pad(&mut self) {
        let is_arm = self.tables.target.arch == Arch::AArch64;
        let nop = |gap: usize| if is_arm { self.machine.nop } else { X86_NOPS[gap.min(X86_NOPS.len()) - 1] };
        let longest = nop(usize::MAX).len();
        let mut code = std::mem::take(&mut self.form.code);
        let jump_start = (self.code_size - code.len() > MAX_NOPS * longest).then_some(code.len());
        while code.len() < self.code_size {
            code.extend(nop(self.code_size - code.len()));
        }
        if let Some(start) = jump_start {
            assert!(self.machine.write_jump(&mut code[start..], self.code_size as u64, start as u64));
        }
        self.form.code = code;
    }

    /// Reserves `size` bytes after the data for a host's veneer or slot, unless already reserved. Returns their offset.
    fn reserve(&mut self, host: usize, size: usize) -> usize {
        // x86 reads a word at any address.
        let align = if self.tables.target.arch == Arch::AArch64 { 8 } else { 1 };
        *self.room.entry((host, size)).or_insert_with(|| {
            let start = self.form.data_end.next_multiple_of(align);
            (self.form.data_end, self.form.data_align) = (start + size, self.form.data_align.max(align));
            start
        })
    }

    /// Fails unless every value of `bits` bits is sure to fit the patch's field. A relative field of limited range
    /// always fails, since the trace may be at any address.
    fn check_fit(&self, name: &str, bits: u32, patch: &Patch) -> Result<(), Fault> {
        let (encoding, word) = (patch.field.encoding(), 8 * u32::from(self.tables.target.arch.pointer_size()));
        let bits = bits.min(word);
        let greatest = u64::MAX >> (64 - bits);
        let ends = [patch.addend as u64, greatest.wrapping_add_signed(patch.addend)];
        let fits = encoding.range == (i64::MIN, i64::MAX)
            || encoding.base == Base::Zero && bits < 64 && ends.into_iter().all(|end| patch.field.fits(end));
        if fits { Ok(()) } else { Err(Fault::MayNotFit(name.to_owned(), patch.field)) }
    }

    fn source(&mut self, at: AreaOffset, patch: &Patch, starts: [AreaOffset; 3]) -> Result<WriteSource, Fault> {
        let (tables, parameters) = (self.tables, &self.stencil.parameters);
        let is_branch =
            patch.field.encoding().reach == Reach::Veneer && patch.addend == i64::from(self.machine.branch_addend);
        let is_in_trace = matches!(
            patch.value,
            PatchValue::Next | PatchValue::Label(_) | PatchValue::Part(_) | PatchValue::Constant(_)
        );
        if is_in_trace && patch.field.encoding().base == Base::Zero {
            self.check_fit("an address in the trace", 64, patch)?;
        }
        Ok(match patch.value {
            PatchValue::Next => WriteSource::InCopy((Area::Code, self.code_size)),
            PatchValue::Label(index) if parameters[index].name == SHIM_CALLEE => {
                WriteSource::InCopy((Area::Code, self.code_size))
            }
            PatchValue::Label(index) => WriteSource::Parameter(index),
            PatchValue::Hole(index) => {
                self.check_fit(&parameters[index].name, self.bits[index], patch)?;
                WriteSource::Parameter(index)
            }
            PatchValue::Step(step) => {
                match self.stencil.steps[step] {
                    Step::Symbol(Input::Host(host)) => self.check_fit(&tables.hosts[host].name, 64, patch)?,
                    _ if !patch.is_immediate() => self.check_fit("a folded value", 64, patch)?,
                    // A formula is either proved to fit, or guarded by the form's conditions. The generated store
                    // checks any other step at run time.
                    _ => {}
                }
                WriteSource::Step(step)
            }
            PatchValue::Part(part) => WriteSource::InCopy(starts[part as usize]),
            PatchValue::Constant(number) => {
                let placed = self.constants.iter().find(|placed| placed.0 == number).expect("it has been placed");
                WriteSource::InCopy((Area::Data, placed.1))
            }
            PatchValue::Host(host) if is_branch => {
                WriteSource::Branch { host, veneer: self.reserve(host, self.machine.veneer.len() + 8) }
            }
            PatchValue::Host(host) => {
                self.check_fit(&tables.hosts[host].name, 64, patch)?;
                WriteSource::Host(host)
            }
            PatchValue::HostSlot(host) => {
                let slot =
                    self.ordinals.get(&host).map_or_else(|| Slot::Own(self.reserve(host, 8)), |&it| Slot::Shared(it));
                let is_code = patch.part != Part::Data && (patch.field, patch.addend) == (Field::Rel32, -4);
                WriteSource::Slot { host, slot, has_direct_form: is_code && has_direct_form(&self.bytes(at.0)[..at.1]) }
            }
        })
    }
}

/// Whether x86-64 code ends in the opcode of a call, a jump or a 64-bit load that is relative to `rip`.
fn has_direct_form(code: &[u8]) -> bool {
    matches!(code, [.., 0xff, 0x15 | 0x25]) || matches!(code, [.., 0x48 | 0x4c, 0x8b, mode] if mode & 0xc7 == 5)
}
