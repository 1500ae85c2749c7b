//! The machine's instructions.

use crate::machine::{Builtin, Comparison, Operator};

/// A value's index in the frame.
pub type Register = u8;

/// Targets and functions are the numbers of blocks.
#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    LoadInt {
        dst: Register,
        integer: i64,
    },
    LoadFloat {
        dst: Register,
        number: f64,
    },
    Copy {
        dst: Register,
        src: Register,
    },
    Binary {
        operator: Operator,
        dst: Register,
        a: Register,
        b: Register,
    },
    AddSmall {
        dst: Register,
        a: Register,
        small: i32,
    },
    Jump {
        target: usize,
    },
    JumpIf {
        comparison: Comparison,
        a: Register,
        b: Register,
        target: usize,
    },
    Get {
        dst: Register,
        array: Register,
        index: Register,
    },
    Set {
        array: Register,
        index: Register,
        src: Register,
    },
    /// The callee's frame starts at `frame`, which is not 0. Its arguments are there, and then its result.
    Call {
        frame: Register,
        function: usize,
    },
    CallBuiltin {
        value: Register,
        builtin: Builtin,
    },
    Return {
        src: Register,
    },
}

/// Starts at its first instruction, with its argument in register 0. Parse one from text; programs/ shows the syntax.
#[derive(Clone, Debug)]
pub struct Program {
    /// Every target is in range, and the last instruction does not go on to a next.
    pub(crate) instructions: Vec<Instruction>,
    /// Where each block starts, in order, and where the last ends. A block runs from one label to the next.
    pub(crate) starts: Vec<usize>,
}

impl Program {
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[Instruction]> {
        self.starts.windows(2).map(|bounds| &self.instructions[bounds[0]..bounds[1]])
    }
}
