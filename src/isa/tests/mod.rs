//! Holds each instruction form against a processor and an assembler.

mod encoding;
mod forms;
mod processor;
mod templates;

use testkit::target::Arch;

use super::Inst;
use crate::Target;
use crate::asm::{Kind, Source};

fn target(arch: Arch) -> Target {
    arch.linux().parse().unwrap()
}

fn instructions<'s>(source: &'s Source) -> impl Iterator<Item = Inst> + 's {
    source.statements.entries().filter_map(|(id, statement)| match statement.kind {
        Kind::Instruction(index) => Some(Inst::decode(source.target.arch, &source.instructions[index], id)),
        _ => None,
    })
}

fn decode(arch: Arch, form: &str) -> Vec<Inst> {
    let text = format!("{form}\n1:\n");
    instructions(&Source::parse(text.as_bytes(), Some(target(arch))).unwrap()).collect()
}

#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<_> = faults.into_iter().collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn no_listed_form_is_opaque() {
    assert_none(Arch::ALL.into_iter().flat_map(|arch| {
        forms::all(arch).into_iter().filter(move |form| decode(arch, form).iter().any(|inst| inst.is_opaque))
    }));
}

#[test]
fn a_form_with_a_hidden_effect_is_opaque() {
    let x86 =
        ["rex64 addl %eax, %ecx", "movq %fs:0, %rax", "btsq %rax, (%rbx)", "rep movsb", "loopl 1f", "data16 incl %eax"];
    let arm = ["ldxr x0, [x1]", "fmla v0.2d, v1.2d, v2.2d", "orr v0.4s, #1", "ld1 {v0.d}[1], [x0]", "hint #7"];
    for (arch, form) in x86.map(|form| (Arch::X86_64, form)).into_iter().chain(arm.map(|form| (Arch::AArch64, form))) {
        assert!(decode(arch, form)[0].is_opaque, "{form}");
    }
}
