//! The machine's instructions, and the types of its operators.

/// The most locals that a function may have, and the most operands that it may have on the stack.
pub const MOST_SLOTS: usize = u8::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Float,
}

/// Starts at its first function, which takes one integer.
pub struct Program {
    pub functions: Vec<Function>,
}

pub struct Function {
    pub parameters: u8,
    /// The parameters are the first locals. The others start as zero.
    pub locals: u8,
    /// A block runs from one label to the next, and starts with no operands. The last ends with a jump or a return.
    pub blocks: Vec<Vec<Step>>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub instruction: Instruction,
    /// How many operands the function has on the stack before the instruction.
    pub depth: usize,
}

/// A jump's target is the number of a block of the same function.
#[derive(Clone, Copy)]
pub enum Instruction {
    PushInt(i64),
    PushFloat(f64),
    Get(u8),
    Set(u8),
    Apply(&'static Signature),
    Jump(usize),
    /// Pops an integer, and jumps unless it is 0.
    JumpIf(usize),
    Call(usize),
    Return,
}

pub struct Signature {
    pub operator: Operator,
    /// How a program spells the operator. The operands' types choose among operators that share a word.
    pub word: &'static str,
    /// The operator's function in c/stack/operations.h.
    pub c_name: &'static str,
    pub operands: &'static [Type],
    pub result: Option<Type>,
}

macro_rules! operators {
    ($($operator:ident $word:literal $c_name:ident($($operand:ident),+) -> $result:expr;)+) => {
        #[derive(Clone, Copy)]
        pub enum Operator {
            $($operator),+
        }

        pub const SIGNATURES: &[Signature] = {
            use Type::{Float, Int};
            &[$(Signature {
                operator: Operator::$operator,
                word: $word,
                c_name: stringify!($c_name),
                operands: &[$($operand),+],
                result: $result,
            }),+]
        };
    };
}

operators! {
    AddInt "+" add_int(Int, Int) -> Some(Int);
    SubInt "-" sub_int(Int, Int) -> Some(Int);
    MulInt "*" mul_int(Int, Int) -> Some(Int);
    RemInt "%" rem_int(Int, Int) -> Some(Int);
    And "&" bit_and(Int, Int) -> Some(Int);
    Xor "^" bit_xor(Int, Int) -> Some(Int);
    ShiftLeft "<<" shift_left(Int, Int) -> Some(Int);
    ShiftRight ">>" shift_right(Int, Int) -> Some(Int);
    LtInt "<" lt_int(Int, Int) -> Some(Int);
    LeInt "<=" le_int(Int, Int) -> Some(Int);
    EqInt "==" eq_int(Int, Int) -> Some(Int);
    AddFloat "+" add_float(Float, Float) -> Some(Float);
    SubFloat "-" sub_float(Float, Float) -> Some(Float);
    MulFloat "*" mul_float(Float, Float) -> Some(Float);
    DivFloat "/" div_float(Float, Float) -> Some(Float);
    LtFloat "<" lt_float(Float, Float) -> Some(Int);
    ToFloat "to_float" to_float(Int) -> Some(Float);
    ToInt "to_int" to_int(Float) -> Some(Int);
    LoadByte "load_byte" load_byte(Int) -> Some(Int);
    LoadInt "load_int" load_int(Int) -> Some(Int);
    LoadFloat "load_float" load_float(Int) -> Some(Float);
    StoreByte "store_byte" store_byte(Int, Int) -> None;
    StoreInt "store_int" store_int(Int, Int) -> None;
    StoreFloat "store_float" store_float(Int, Float) -> None;
}
