//! Prints operands in AT&T syntax.

use super::vocabulary::OperandPrinter;
use crate::asm::att::register_name;
use crate::asm::{Expr, Memory, Operand, Register, Reloc, Shift};
use std::io::Write;

impl OperandPrinter<'_> {
    pub(super) fn att_operand(&mut self, operand: Operand) {
        match operand {
            Operand::Register(register) => self.att_register(register),
            Operand::Immediate(expr) => {
                self.out.push(b'$');
                self.att_expr(expr);
            }
            Operand::Address(expr) => self.att_expr(expr),
            Operand::Memory(Memory { base, index, offset, .. }) => {
                if offset != Expr::default() {
                    self.att_expr(offset);
                }
                self.out.push(b'(');
                base.into_iter().for_each(|base| self.att_register(base));
                if let Some((index, Shift::Left(left))) = index {
                    self.out.push(b',');
                    self.att_register(index);
                    self.out.extend([b',', b'0' + (1 << left)]);
                }
                self.out.push(b')');
            }
            // Only the file has its text. No pass rewrites such an instruction, and the proof would refuse this.
            Operand::Other(_) => self.out.push(b'?'),
            Operand::Word(word) => self.out.extend(&*word),
            Operand::Shift(_) | Operand::Literal(_) | Operand::Float(_) => {
                unreachable!("not an x86 operand")
            }
        }
    }

    fn att_register(&mut self, register: Register) {
        _ = write!(self.out, "%{}", register_name(register));
    }

    fn att_expr(&mut self, expr: Expr) {
        let suffix = match expr.reloc {
            Reloc::Plt => "@PLT",
            Reloc::GotPcRel => "@GOTPCREL",
            _ => "",
        };
        self.expr(expr, suffix);
    }
}
