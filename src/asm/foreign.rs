//! Recognizes assembly for unsupported architectures. Much of it would parse as x86 or AArch64: RISC-V has `ret` and a
//! register `s0`, and s390x has `jne` and `%r14`.

use super::{Instruction, Operand, att};
use crate::Arch;
use crate::support::word::Word;

/// Whether a directive is one that only other architectures have, or that selects another instruction set.
pub(super) fn is_directive(name: &[u8], arch: Arch) -> bool {
    match name {
        b".code32" => arch != Arch::I686,
        b".code64" => arch != Arch::X86_64,
        b".attribute" | b".option" | b".eabi_attribute" | b".syntax" | b".fnstart" | b".arm" | b".thumb" | b".code"
        | b".abicalls" | b".ent" | b".abiversion" | b".localentry" | b".machine" | b".machinemode" | b".functype"
        | b".register" | b".code16" | b".code16gcc" => true,
        _ => false,
    }
}

/// Whether an instruction's syntax is impossible on `arch`.
pub(super) fn is_instruction(text: &[u8], instruction: &Instruction, arch: Arch) -> bool {
    let others = instruction.operands().iter().filter_map(|operand| match operand {
        Operand::Other(span) => Some(text[span.range()].trim_ascii()),
        _ => None,
    });
    if arch == Arch::AArch64 { is_foreign_to_arm(instruction, others) } else { is_foreign_to_x86(instruction, others) }
}

fn is_foreign_to_x86<'t>(instruction: &Instruction, mut others: impl Iterator<Item = &'t [u8]>) -> bool {
    let (mnemonic, operands) = (&*instruction.mnemonic, instruction.operands());
    let is_memory = |operand: &&Operand| matches!(operand, Operand::Address(_));
    // Of instructions with several operands, only `enter`, `out` and far jumps and calls end in an immediate.
    let writes_immediate = matches!(operands, [_, .., Operand::Immediate(_)])
        && ![&b"enter"[..], b"out", b"ljmp", b"lcall", b"jmp", b"call"].iter().any(|stem| mnemonic.starts_with(stem));
    let names_unknown_register = |text: &[u8]| {
        let mut names = text
            .split(|&byte| byte == b'%')
            .skip(1)
            .map(|rest| Word::new(&rest[..rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()]));
        // In an immediate, `%` is a remainder.
        !text.contains(&b'"')
            && !text.starts_with(b"$")
            && names.any(|name| name.first().is_some_and(u8::is_ascii_alphabetic) && !is_x86_register(&name))
    };
    mnemonic.len() == 1
        || mnemonic.contains(&b'.')
            && !mnemonic.starts_with(b"rex.")
            && !mnemonic.ends_with(b".s")
            && !mnemonic.ends_with(b".d32")
            && !mnemonic.ends_with(b".d8")
        || writes_immediate
        || operands.iter().filter(is_memory).count() > 1
        || others.any(names_unknown_register)
}

fn is_x86_register(name: &[u8]) -> bool {
    let (file, rest) = name.split_at(name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    att::register(name).is_some()
        || matches!(file, b"xmm" | b"ymm" | b"zmm" | b"mm" | b"tmm" | b"st" | b"k" | b"bnd" | b"cr" | b"dr" | b"db")
        || matches!(name, b"cs" | b"ds" | b"es" | b"fs" | b"gs" | b"ss" | b"eip" | b"eiz" | b"riz")
        || matches!((file, rest), (b"r", [b'1'..=b'3', b'0'..=b'9', ..]))
}

fn is_foreign_to_arm<'t>(instruction: &Instruction, mut others: impl Iterator<Item = &'t [u8]>) -> bool {
    let takes_number_first =
        [&b"prf"[..], b"rprf", b"sys", b"msr"].iter().any(|stem| instruction.mnemonic.starts_with(stem));
    let starts_wrongly = match instruction.operands() {
        [Operand::Word(name), _, ..] => matches!(**name, [b'a' | b'f' | b'r' | b't', b'0'..=b'9', ..]),
        [Operand::Immediate(_), _, ..] => !takes_number_first,
        _ => false,
    };
    // A memory operand such as `8(a0)`.
    let has_base_in_parentheses = |text: &[u8]| text.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'(');
    starts_wrongly
        || others.any(|text| text.starts_with(b"%") || text.starts_with(b"$") || has_base_in_parentheses(text))
}
