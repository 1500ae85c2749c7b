//! Prints a stencil without its file.
//!
//! The text is assembly for one function, with the stencil's own name and a jump for every edge. A formula stands between
//! braces, which only a person can read: files with markers for the patcher come from `file::write`.

use std::fmt;

use super::Linkage;
use super::{BlockId, Destination, Stencil, Terminator};
use crate::Target;
use crate::abi::labels::CONTINUATION;
use crate::asm::Vocabulary;
use crate::asm::{self, Expr, Instruction, Operand, SymbolId};
use crate::isa::{self, Inst};
use crate::support::arena::Id;

impl Stencil {
    /// An instruction's text. If it jumps or branches, `destination` may take the place of its last operand.
    pub fn spell(&self, syntax: &Instruction, destination: Option<&str>) -> String {
        let (mut text, mut syntax) = (Vec::new(), *syntax);
        if let (Some(_), Some(last)) = (destination, syntax.operands_mut().last_mut()) {
            *last = Operand::Word(Default::default());
        }
        asm::spell(&*self.linkage, &syntax, &mut text);
        String::from_utf8_lossy(&text).into_owned() + destination.unwrap_or_default()
    }

    fn inst_text(&self, inst: &Inst) -> String {
        match self.verbatim.get(&inst.origin) {
            Some(verbatim) => format!("\t{}", String::from_utf8_lossy(&verbatim.text)),
            None => self.spell(&inst.syntax, None),
        }
    }

    fn symbol_text(&self, symbol: SymbolId) -> String {
        let mut text = Vec::new();
        asm::push_name(&mut text, &self.linkage[symbol].name);
        String::from_utf8_lossy(&text).into_owned()
    }

    fn block_label(&self, id: BlockId) -> String {
        format!("{}_block_{}", self.target().local_prefix(), id.index())
    }

    fn jump_text(&self, jump: &Instruction, destination: Destination) -> String {
        let name = match (destination, self.continuation) {
            (Destination::Block(id), _) => self.block_label(id),
            (Destination::Continue, None) => [self.target().symbol_prefix(), CONTINUATION].concat(),
            (Destination::Continue, Some(symbol)) | (Destination::Exit(symbol), _) => self.symbol_text(symbol),
            (Destination::Function(target), _) => {
                let mut aimed = *jump;
                aimed.operands_mut().iter_mut().rev().take(1).for_each(|last| *last = Operand::Address(target));
                return self.spell(&aimed, None);
            }
        };
        self.spell(jump, Some(&name))
    }
}

impl Vocabulary for Linkage {
    fn target(&self) -> Target {
        self.target
    }

    fn name(&self, symbol: SymbolId) -> &[u8] {
        &self[symbol].name
    }

    fn formula(&self, number: u32) -> String {
        self.display_formula(self.formula(number))
    }
}

impl fmt::Display for Stencil {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (arch, prefix) = (self.target().arch, self.target().symbol_prefix());
        writeln!(f, "\t.globl\t{prefix}{0}\n{prefix}{0}:", self.name)?;
        for assumption in &self.assumptions {
            writeln!(f, "# assume {}", self.linkage.display_formula(assumption))?;
        }
        for id in self.list() {
            let block = &self.blocks[id];
            writeln!(f, "{}:", self.block_label(id))?;
            for &label in block.labels.iter().filter(|&&label| self.linkage[label].is_address_taken) {
                writeln!(f, "{}:", self.symbol_text(label))?;
            }
            block.insts.iter().try_for_each(|inst| writeln!(f, "{}", self.inst_text(inst)))?;
            let jump = |destination| self.jump_text(&isa::jump(arch, Expr::default()), destination);
            match &block.end {
                Terminator::Jump(destination, _) => writeln!(f, "{}", jump(*destination))?,
                Terminator::Branch { inst, taken, other } => {
                    writeln!(f, "{}\n{}", self.jump_text(&inst.syntax, *taken), jump(*other))?
                }
                Terminator::Indirect(inst) | Terminator::Return(inst) | Terminator::Trap(inst) => {
                    writeln!(f, "{}", self.inst_text(inst))?
                }
                Terminator::Unreachable | Terminator::Dispatch => {
                    writeln!(f, "{}", self.spell(&isa::trap(arch), None))?
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::file::{File, Reading};
    use crate::stencil::{Destination, Stencil, Terminator};
    use crate::{Names, proof};

    const GUARD: &str = ".globl _JIT_ENTRY; _JIT_ENTRY: movq _JIT_SLOT(%r12), %rdi; testq %rdi, %rdi; je 1f; cpuid
        jmp _JIT_CONTINUE; 1: callq slow; jmp _JIT_ERROR_TARGET\n";

    #[test]
    fn a_stencil_is_copied_cut_and_printed_without_its_file() {
        let names = Names::default();
        let reading = Reading::plain(Some("x86_64-unknown-linux-gnu".parse().unwrap()), &names);
        let whole = {
            let text = GUARD.to_owned();
            let file = File::read(text.as_bytes(), &reading).unwrap();
            file.function(file.entries[0].1).unwrap().unwrap().stencil
        };
        let mut cut = whole.clone();
        cut.blocks[Stencil::ENTRY].insts.truncate(1);
        cut.blocks[Stencil::ENTRY].end = Terminator::Jump(Destination::Continue, None);
        let is_equal = |text: &str, stencil: &Stencil| {
            proof::Original::read(text.as_bytes(), reading)
                .unwrap()
                .unproved(stencil.to_string().as_bytes(), &|_| true)
                .is_empty()
        };
        assert!(is_equal(GUARD, &whole) && !is_equal(GUARD, &cut), "{whole}");
        assert!(
            is_equal(".globl _JIT_ENTRY; _JIT_ENTRY: movq _JIT_SLOT(%r12), %rdi; jmp _JIT_CONTINUE\n", &cut),
            "{cut}"
        );
    }
}
