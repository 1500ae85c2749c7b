//! An instruction's size is the assembler's, and printing it changes no byte.

use std::fs;
use std::process::Command;

use testkit::target::{Arch, TRIPLES};
use testkit::{tool, vm};

use super::{assert_none, decode, forms, instructions};
use crate::asm::{self, OutputLine, Source};
use crate::support::arena::Id;

/// The assembler's listing: each instruction with its bytes and relocations.
pub(super) fn listing(triple: &str, text: &[u8]) -> String {
    let mut assembler = Command::new("llvm-mc-22");
    assembler.args(["--show-encoding", "--triple", triple]);
    assembler.args(triple.starts_with("aarch64").then_some("--mattr=+all"));
    String::from_utf8(tool::run(&mut assembler, text).unwrap_or_else(|error| panic!("{error}"))).unwrap()
}

/// The forms that name no label.
pub(super) fn straight(arch: Arch) -> Vec<String> {
    forms::all(arch).into_iter().filter(|form| !form.ends_with("1f")).collect()
}

fn misprints(triple: &str, text: &[u8]) -> Vec<String> {
    let source = Source::parse(text, Some(triple.parse().unwrap())).unwrap();
    let mut lines: Vec<_> = source.statements.ids().map(OutputLine::Kept).collect();
    for inst in instructions(&source).filter(|inst| !inst.is_opaque) {
        lines[inst.origin.index()] = OutputLine::Instruction(Box::new(inst.syntax));
    }
    let listings = [text, &asm::print(&source, &lines)].map(|text| listing(triple, text));
    let [written, printed] = listings.each_ref().map(|listing| {
        let encoded = listing.lines().filter_map(|line| line.split_once("encoding: ").or(line.split_once("fixup ")));
        encoded.collect::<Vec<_>>()
    });
    assert_eq!(written.len(), printed.len());
    written.iter().zip(&printed).filter(|(a, b)| a.1 != b.1).map(|(a, b)| format!("{a:?} became {b:?}")).collect()
}

#[test]
fn a_printed_form_assembles_to_the_same_bytes() {
    for arch in Arch::ALL {
        assert_none(misprints(arch.linux(), (straight(arch).join("\n") + "\n").as_bytes()));
    }
}

#[test]
fn a_printed_stencil_assembles_to_the_same_bytes() {
    for triple in TRIPLES {
        let folder = vm::stencils_dir().join(triple);
        for file in vm::files_under(&folder, "s") {
            assert_none(misprints(triple, &fs::read(folder.join(file)).unwrap()));
        }
    }
}

#[test]
fn sizes_are_the_assemblers() {
    for arch in [Arch::X86_64, Arch::I686] {
        // The listing shows arithmetic on a symbol before its field has grown from one byte.
        let is_relaxed = |form: &String| form.contains("$_JIT") && !form.starts_with("mov");
        let forms: Vec<_> = straight(arch).into_iter().filter(|form| !is_relaxed(form)).collect();
        let text: String = forms.iter().enumerate().map(|(index, form)| format!("form_{index}: {form}\n")).collect();
        let listing = listing(arch.linux(), text.as_bytes());
        let sizes = listing.split("form_").skip(1).map(|part| {
            let encodings = part.lines().filter_map(|line| line.split_once("encoding: "));
            encodings.map(|(_, bytes)| bytes.split(',').count() as u32).sum::<u32>()
        });
        assert_eq!(sizes.clone().count(), forms.len());
        assert_none(forms.iter().zip(sizes).filter_map(|(form, size)| {
            let said: u32 = decode(arch, form).iter().map(|inst| inst.size()).sum();
            (said != size).then(|| format!("{form}: {size} bytes, not {said}"))
        }));
    }
}
