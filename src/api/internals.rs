//! The inner steps that the fuzz targets and the tests on real code call by themselves. No part of the public API.

use crate::asm::Operand;
use crate::asm::{self, Kind, OutputLine, Source};
use crate::isa::Inst;
use crate::tables::emit;
use crate::tables::extract::{self, Entry, UndefinedSymbols, Unit};
use crate::{Error, Language, Names, Optimized, Target};

/// Reads assembly and prints it: first with each statement kept, then with each known instruction printed from its parts.
pub fn reprint(text: &[u8], target: Option<Target>) -> Result<[Vec<u8>; 2], Error> {
    let source = Source::parse(text, target)?;
    let kept: Vec<_> = source.statements.ids().map(OutputLine::Kept).collect();
    let printed = source.statements.ids().map(|id| {
        let Kind::Instruction(instruction) = source.statements[id].kind else { return OutputLine::Kept(id) };
        let inst = Inst::decode(source.target.arch, &source.instructions[instruction], id);
        // The printer drops hints such as `notrack`, and has no text for an operand that was not understood.
        let has_unknown_operand = inst.syntax.operands().iter().any(|operand| matches!(operand, Operand::Other(_)));
        if inst.is_opaque || inst.syntax.prefixes.hint || has_unknown_operand {
            OutputLine::Kept(id)
        } else {
            OutputLine::Instruction(Box::new(inst.syntax))
        }
    });
    Ok([kept, printed.collect()].map(|lines| asm::print(&source, &lines)))
}

/// An optimized file on its way to tables, with the assembler left to the caller.
pub struct Extraction {
    units: [Unit; 1],
    target: Target,
}

impl Extraction {
    /// Cuts the file into pieces. Its stencils are named by their numbers.
    pub fn new(optimized: &Optimized) -> Option<Extraction> {
        let source = Source::parse(&optimized.text, Some(optimized.target)).ok()?;
        let entries = optimized.stencils.iter().enumerate().map(|(number, stencil)| Entry {
            name: format!("stencil{number}"),
            symbol: stencil.symbol.clone(),
            end_label: stencil.end_label.clone(),
        });
        let unit = Unit::new(&source, 0, &entries.collect::<Vec<_>>(), None).ok()?;
        Some(Extraction { units: [unit], target: optimized.target })
    }

    /// The text for the assembler.
    pub fn assembly(&self) -> Vec<u8> {
        extract::join(&self.units, self.target.format)
    }

    /// The tables of the assembler's object in Rust, C and JSON, unless it is refused.
    pub fn tables(&self, object: &[u8]) -> Option<[String; 3]> {
        let symbols = UndefinedSymbols { names: &Names::default(), holes: None, hosts: &[] };
        let tables = extract::extract(object, self.target, &self.units, &symbols).ok()?;
        let [rust, c, json] =
            [Language::Rust, Language::C, Language::Json].map(|it| emit::emit(&tables, it, "set").ok());
        Some([rust?, c?, json?])
    }
}
