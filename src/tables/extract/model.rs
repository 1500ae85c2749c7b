//! The result of extraction, which `emit` prints in each language.

use stencilopt_runtime::tables::{Base, Field, Machine, Part};

use super::Input;
use crate::value::formula::Step;
use crate::{Arch, Contract, Target};

pub const PARTS: [Part; 3] = [Part::Hot, Part::Cold, Part::Data];

pub fn machine(arch: Arch) -> &'static Machine {
    match arch {
        Arch::X86_64 => &Machine::X86_64,
        Arch::I686 => &Machine::I686,
        Arch::AArch64 => &Machine::AARCH64,
    }
}

/// The field of a word that holds an address.
pub fn pointer_field(arch: Arch) -> Field {
    if arch == Arch::I686 { Field::Low32 } else { Field::Abs64 }
}

/// A set of stencils.
pub struct Tables {
    pub target: Target,
    pub stencils: Vec<StencilTable>,
    pub hosts: Vec<Host>,
    pub constants: Vec<Constant>,
}

/// A function or a variable of the host.
pub struct Host {
    /// The symbol's name in C, without the target's prefix.
    pub name: String,
    /// Whether its address may be null.
    pub is_weak: bool,
}

/// Read-only data or a helper that a program holds once, for all stencils. Its patches refer only to constants and
/// hosts.
pub struct Constant {
    pub block: Blob,
    pub patches: Vec<Patch>,
}

pub struct StencilTable {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// The contract that the stencil was optimized under.
    pub contract: Option<Contract>,
    /// The computations on holes and host addresses that the patches and conditions of all forms refer to.
    pub steps: Vec<Step<Input>>,
    /// The patcher uses the first variant whose conditions all hold.
    pub variants: Vec<(Vec<VariantCondition>, FormBody)>,
    /// The general form, which is correct for all values of the holes.
    pub body: FormBody,
}

impl StencilTable {
    pub fn bodies(&self) -> impl Iterator<Item = &FormBody> {
        self.forms().map(|(_, body)| body)
    }

    /// The variants, and then the general form, each with its conditions.
    pub fn forms(&self) -> impl Iterator<Item = (&[VariantCondition], &FormBody)> {
        self.variants.iter().map(|(conditions, body)| (&conditions[..], body)).chain([(&[][..], &self.body)])
    }

    pub fn uses_host(&self, host: usize) -> bool {
        let mut patches = self.bodies().flat_map(|body| &body.patches);
        self.steps.contains(&Step::Symbol(Input::Host(host)))
            || patches.any(|patch| patch.value == PatchValue::Host(host) || patch.value == PatchValue::HostSlot(host))
    }
}

/// A test that selects a variant: the value of `step` fits `field` or, if `field` is `None`, is not zero.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct VariantCondition {
    pub step: usize,
    pub field: Option<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub kind: Type,
    pub name: String,
}

/// The type of a stencil's parameter. A number's type has its width in bits, and its hole holds those bits
/// zero-extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Unsigned(u8),
    Signed(u8),
    Float(u8),
    Pointer,
    Exit,
    Callee,
}

impl Type {
    const NAMES: [(&str, Type); 13] = [
        ("u8", Type::Unsigned(8)),
        ("u16", Type::Unsigned(16)),
        ("u32", Type::Unsigned(32)),
        ("u64", Type::Unsigned(64)),
        ("i8", Type::Signed(8)),
        ("i16", Type::Signed(16)),
        ("i32", Type::Signed(32)),
        ("i64", Type::Signed(64)),
        ("f32", Type::Float(32)),
        ("f64", Type::Float(64)),
        ("ptr", Type::Pointer),
        ("exit", Type::Exit),
        ("callee", Type::Callee),
    ];

    pub fn named(name: &str) -> Option<Type> {
        Type::NAMES.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub fn name(self) -> &'static str {
        Type::NAMES.iter().find(|entry| entry.1 == self).expect("every type has a name").0
    }

    /// How many bits a hole's value has.
    pub fn bits(self, arch: Arch) -> u32 {
        match self {
            Type::Unsigned(bits) | Type::Signed(bits) | Type::Float(bits) => bits.into(),
            Type::Pointer | Type::Exit | Type::Callee => 8 * u32::from(arch.pointer_size()),
        }
    }

    pub fn is_label(self) -> bool {
        matches!(self, Type::Exit | Type::Callee)
    }
}

/// The bytes of one form of a stencil, and the patches that complete a copy of them.
pub struct FormBody {
    /// Indexed by [`Part`]. The continuation is the end of the hot part.
    pub parts: [Blob; 3],
    /// The patches to [`PatchValue::Next`] come just before the patch of `last_jump` or, without one, of `last_branch`. The
    /// runtime looks for them there when it drops the jump or inverts the branch.
    pub patches: Vec<Patch>,
    /// The conditional branch to a label that ends the hot code, or precedes `last_jump`, if it may be inverted.
    pub last_branch: Option<LastBranch>,
    /// The index in `patches` of the jump to a label that ends the hot code, if that jump may be dropped. It is always
    /// the last patch.
    pub last_jump: Option<usize>,
    /// Whether the last instruction of the hot part is a return.
    pub ends_in_return: bool,
}

/// Bytes, and the alignment that they need.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blob {
    pub bytes: Vec<u8>,
    pub align: usize,
}

#[derive(Clone, Copy)]
pub struct LastBranch {
    /// The index of the branch's patch in [`FormBody::patches`].
    pub patch: usize,
    /// The offset in the hot part just after the branch.
    pub end: usize,
    /// The offset of the byte that holds the condition, and the mask to XOR into that byte to invert the branch.
    pub condition: (usize, u8),
}

/// `value + addend` goes into the field at `offset` of `part`.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub part: Part,
    pub offset: usize,
    pub field: Field,
    pub value: PatchValue,
    pub addend: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchValue {
    /// The parameter of this index.
    Hole(usize),
    /// The value of the step of this index.
    Step(usize),
    /// The end of the hot part, for a branch in the cold part.
    Next,
    /// The address of the exit or callee that is the parameter of this index.
    Label(usize),
    /// The address of a part of the same copy.
    Part(Part),
    Constant(usize),
    Host(usize),
    /// The address of a word that holds a host's address.
    HostSlot(usize),
}

impl Patch {
    /// Whether the field is written when the stencil is appended, rather than when the program is linked.
    pub fn is_immediate(&self) -> bool {
        matches!(self.value, PatchValue::Hole(_) | PatchValue::Step(_)) && self.field.encoding().base == Base::Zero
    }
}
