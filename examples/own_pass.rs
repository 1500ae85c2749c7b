//! A pass and an analysis of your own: what is left of a stencil once its operand is known, and how often it loads.
//!
//!     cargo run --example own_pass

use std::error::Error;

use stencilopt::ir::Op;
use stencilopt::ir::transform::{Builder, Instruction, Rewrite, Transform};

const STENCIL: &str = "
    .type _JIT_ENTRY, @function
_JIT_ENTRY:
    movl $_JIT_OPARG, %eax
    testl %eax, %eax
    je _JIT_CONTINUE
    addq (%r13,%rax,8), %r14
    jmp _JIT_CONTINUE
";

/// The pass: gives the operand a value. The framework patches each use.
struct Bind(u64);

impl Transform for Bind {
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        match (old.op, old.result) {
            (&Op::Address(name), Some(result)) if builder.name(name) == "_JIT_OPARG" => {
                Rewrite::Replace(builder.emit(Op::Constant(self.0), builder.ty(result), &[]))
            }
            _ => Rewrite::Keep,
        }
    }
}

/// The analysis: keeps everything, and counts.
struct Loads(usize);

impl Transform for Loads {
    fn instruction(&mut self, _: &mut Builder, old: Instruction) -> Rewrite {
        self.0 += usize::from(matches!(old.op, Op::Load(_)));
        Rewrite::Keep
    }
}

fn report(operand: u64) -> Result<String, Box<dyn Error>> {
    let lifted = stencilopt::lift(STENCIL.as_bytes(), &Default::default())?.remove(0);
    let mut loads = Loads(0);
    let bound = lifted.transform(&mut Bind(operand))?.simplified().transform(&mut loads)?;
    Ok(format!("; operand {operand}, loads {}\n{bound}", loads.0))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}\n{}", report(0)?, report(3)?);
    Ok(())
}

#[test]
fn a_known_operand_decides_the_branch() {
    let [zero, three] = [0, 3].map(|operand| report(operand).unwrap());
    assert!(zero.starts_with("; operand 0, loads 0") && three.starts_with("; operand 3, loads 1"));
    assert!(three.contains(", 24\n") && !three.contains("branch"), "{three}");
}
