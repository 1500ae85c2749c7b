//! An SSA form with typed values and block parameters, which says what a stencil does and not how it is encoded.
//!
//! The processor's registers are not SSA values. `get` reads a register as the entry or the latest call left it, and a
//! call or an exit lists the registers that have changed since. Effects happen in the order of their instructions.
//!
//! ```
//! let text = "\
//! function @increment x86_64 {
//! b0:
//!     v0: i64 = get r14
//!     v1: i64 = add v0, 1
//!     exit continue [r14 = v1]
//! }
//! ";
//! let function: stencilopt::ir::Function = text.parse()?;
//! function.check()?;
//! assert_eq!(function.to_string(), text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod access;
mod check;
mod interpret;
mod parse;
mod print;
mod shape;
pub mod transform;

pub use check::{Fault, IllFormed};
pub use interpret::{Environment, Outcome};
pub use parse::{ParseError, Syntax};

pub use crate::abi::refusal::Refusal;
pub use crate::isa::{Access, Reg};
pub use crate::proof::ir::{BlockId, Exit, Function, Name, Op, Place, Value};
pub use crate::support::word::Word;
pub use crate::value::opcode::{Opcode, Type};
