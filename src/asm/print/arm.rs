//! Prints operands in AArch64's standard syntax.

use super::vocabulary::OperandPrinter;
use crate::Format;
use crate::asm::arm::{EXTEND_SIZES, letter, register_name};
use crate::asm::{Expr, Memory, Operand, Reloc, Shift, Writeback};
use std::io::Write;

impl OperandPrinter<'_> {
    pub(super) fn arm_operand(&mut self, operand: Operand) {
        match operand {
            Operand::Register(register) => self.out.extend(register_name(register).bytes()),
            Operand::Immediate(expr) => {
                if expr.as_number().is_some() || expr.is_folded() {
                    self.out.push(b'#');
                }
                self.arm_expr(expr);
            }
            Operand::Address(expr) => self.arm_expr(expr),
            Operand::Literal(expr) => {
                self.out.push(b'=');
                self.arm_expr(expr);
            }
            Operand::Memory(memory) => self.arm_memory(memory),
            Operand::Shift(shift) => {
                _ = match shift {
                    Shift::Left(amount) => write!(self.out, "lsl #{amount}"),
                    Shift::Right(amount) => write!(self.out, "lsr #{amount}"),
                    Shift::Arithmetic(amount) => write!(self.out, "asr #{amount}"),
                    Shift::Rotate(amount) => write!(self.out, "ror #{amount}"),
                    Shift::Extend { signed, bytes, left } => {
                        // A zero amount is left out: in the address of a byte access, an explicit `#0` selects another
                        // encoding.
                        let amount = if left == 0 { String::new() } else { format!(" #{left}") };
                        write!(self.out, "{}xt{}{amount}", if signed { 's' } else { 'u' }, letter(EXTEND_SIZES, bytes))
                    }
                }
            }
            Operand::Float(bits) => _ = write!(self.out, "#{:?}", f64::from_bits(bits)),
            Operand::Word(word) => self.out.extend(&*word),
            // Only the file has its text. No pass rewrites such an instruction, and the proof would refuse this.
            Operand::Other(_) => self.out.push(b'?'),
        }
    }

    fn arm_memory(&mut self, Memory { base, index, offset, writeback }: Memory) {
        let inside = [
            base.map(Operand::Register),
            index.map(|(index, _)| Operand::Register(index)),
            index.filter(|&(_, shift)| shift != Shift::Left(0)).map(|(_, shift)| Operand::Shift(shift)),
            (writeback == Writeback::Before || writeback == Writeback::None && offset != Expr::default())
                .then_some(Operand::Immediate(offset)),
        ];
        for (position, operand) in inside.into_iter().flatten().enumerate() {
            self.out.extend(if position == 0 { &b"["[..] } else { b", " });
            self.arm_operand(operand);
        }
        self.out.push(b']');
        match writeback {
            Writeback::None => {}
            Writeback::Before => self.out.push(b'!'),
            Writeback::After => {
                self.out.extend(b", ");
                self.arm_operand(Operand::Immediate(offset));
            }
        }
    }

    fn arm_expr(&mut self, expr: Expr) {
        let (prefix, suffix) = match expr.reloc {
            Reloc::Page => ("", "@PAGE"),
            Reloc::Low12 => (":lo12:", "@PAGEOFF"),
            Reloc::GotPage => (":got:", "@GOTPAGE"),
            Reloc::GotLow12 => (":got_lo12:", "@GOTPAGEOFF"),
            Reloc::GotLow15 => ("#:gotpage_lo15:", ""),
            Reloc::Quarter(quarter) => {
                (["#:abs_g0_nc:", "#:abs_g1_nc:", "#:abs_g2_nc:", "#:abs_g3:"][quarter as usize], "")
            }
            _ => ("", ""),
        };
        if self.vocabulary.target().format == Format::MachO {
            self.expr(expr, suffix);
        } else {
            self.out.extend(prefix.bytes());
            self.expr(expr, "");
        }
    }
}
