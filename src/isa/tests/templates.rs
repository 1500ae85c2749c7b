//! Whatever a pass may try in place of an instruction assembles, and its fields are where they are said to be.

use testkit::target::Arch;

use super::encoding::{listing, straight};
use super::{assert_none, instructions, target};
use crate::asm::{self, Expr, Instruction, Memory, OutputLine, Register, Reloc, Shift, Source};
use crate::isa::{Inst, RegSet};

/// The instruction with `from` changed to `to`: in each place alone, and then in one place after another.
fn renamings(inst: &Inst, from: u8, to: u8) -> Vec<Instruction> {
    let next = |syntax: &Instruction| inst.replaced(syntax).with_register(from, to).next();
    inst.with_register(from, to).chain(std::iter::successors(Some(inst.syntax), next).skip(2)).collect()
}

/// The x86 registers here stand for those with a low byte in any mode, with one only by REX, and that always need REX.
fn templates(inst: &Inst) -> Vec<Instruction> {
    let numbers = if inst.arch == crate::Arch::I686 { &[1, 6][..] } else { &[1, 6, 12] };
    let used = (inst.named.reads | inst.named.writes) & RegSet::GENERAL;
    let used: Vec<_> = used.into_iter().map(|reg| reg.index() as u8).collect();
    let mut all: Vec<_> = inst.with_immediate().into_iter().map(|form| form.template).collect();
    for &from in &used {
        let others = numbers.iter().chain(&used).filter(|&&to| to != from);
        all.extend(others.flat_map(|&to| renamings(inst, from, to)));
    }
    for &number in numbers {
        let [fixed, varied] = [3, number].map(|number| Register::general(number, inst.arch.pointer_size()));
        let indexed = Memory { index: Some((varied, Shift::Left(0))), ..Memory::new(Some(fixed), Expr::default()) };
        for template in [Memory::new(Some(varied), Expr::default()), indexed].map(|memory| inst.with_address(memory)) {
            let twice = template.into_iter().flat_map(|it| inst.replaced(&it).with_immediate()).map(|it| it.template);
            all.extend(template.into_iter().chain(twice));
        }
    }
    all
}

/// Each field's offset, and the bytes that it is to have.
type Fields = Vec<(usize, Vec<u8>)>;

/// The instruction as it is written out, unless a pass would refuse it.
fn filled(inst: &Inst) -> Option<(Instruction, Fields)> {
    let (mut syntax, mut fields) = (inst.syntax, Vec::new());
    for (index, operand) in syntax.operands_mut().iter_mut().enumerate() {
        if let Some(expr) = operand.expr_mut()
            && let Reloc::Folded(field) = expr.reloc
        {
            let (offset, placeholder) = inst.field(index, field)?;
            *expr = Expr::number(placeholder);
            fields.push((offset.into(), placeholder.to_le_bytes()[..field.encoding().size].to_vec()));
        }
    }
    (!inst.is_opaque).then_some((syntax, fields))
}

fn misplaced(line: &str, fields: &Fields) -> Option<String> {
    let bytes: Vec<_> = line.split_once("encoding: [")?.1.trim_end_matches(']').split(',').collect();
    let is_there = |(offset, wanted): &(usize, Vec<u8>)| {
        bytes
            .iter()
            .skip(*offset)
            .take(wanted.len())
            .map(|it| it.to_string())
            .eq(wanted.iter().map(|it| format!("{it:#04x}")))
    };
    (!fields.iter().all(is_there)).then(|| format!("{line} lacks {fields:x?}"))
}

#[test]
fn each_template_assembles_with_its_fields_in_place() {
    for arch in Arch::ALL {
        // In the listing, arithmetic on a symbol has not yet grown, and a literal is a label of its own.
        let mut forms = straight(arch);
        forms.retain(|form| !form.contains("$_JIT") && !form.contains('='));
        forms.extend((arch != Arch::AArch64).then(|| "{disp32} movl %eax, 8(%ebx)".to_owned()));
        let text = forms.join("\n") + "\n";
        let source = Source::parse(text.as_bytes(), Some(target(arch))).unwrap();
        let tried =
            instructions(&source).flat_map(|inst| templates(&inst).into_iter().map(move |it| inst.replaced(&it)));
        let (lines, fields): (Vec<_>, Vec<_>) = tried
            .filter_map(|inst| filled(&inst))
            .map(|(it, fields)| (OutputLine::Instruction(Box::new(it)), fields))
            .unzip();
        let listing = listing(arch.linux(), &asm::print(&source, &lines));
        let encoded: Vec<_> = listing.lines().filter(|line| line.contains("encoding: [")).collect();
        assert_eq!(encoded.len(), fields.len());
        assert!(fields.iter().any(|fields| !fields.is_empty()));
        if arch != Arch::AArch64 {
            assert_none(encoded.iter().zip(&fields).filter_map(|(line, fields)| misplaced(line, fields)));
        }
    }
}
