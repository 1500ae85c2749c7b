//! Prints a file with its stencils' new bodies. A statement outside the bodies stays in its place, unchanged.
//!
//! CPython copies all the code of a single-stencil file, so that code goes in one section, with the entry first and the
//! end label last. In a file of several stencils, each has its own end label, and helpers stay where they are.

mod body;
mod cfi;
mod end_gap;
mod last_jump;
mod single;
mod writer;

pub use end_gap::{end_gap, size_of_single};
pub use writer::Rebuilt;

/// What the output keeps of the input.
#[derive(Clone, Copy)]
pub struct Keeping {
    pub last_jump: bool,
    pub cfi: bool,
}
mod split;

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ExtentId, File, Role};
use crate::Error;
use crate::abi::labels::{self};
use crate::asm::BANNER_PREFIX;
use crate::asm::{self, Directive, Kind, OutputLine, SymbolId};
use crate::support::arena::Arena;
use writer::{Fate, Writer};

pub struct Written {
    pub text: Vec<u8>,
    /// The end label of each stencil.
    pub end_labels: FxHashMap<ExtentId, SymbolId>,
}

pub fn file(file: &mut File, functions: &[Rebuilt], keeping: Keeping) -> Result<Written, Error> {
    let fates = Arena::filled(Fate::Kept, file.source.statements.len());
    let mut writer = Writer {
        file,
        fates,
        insertions: FxHashMap::default(),
        banners: FxHashMap::default(),
        label_count: 0,
        marker_count: 0,
        variant_count: 0,
        was_optimized: false,
        keeps_last_jump: keeping.last_jump,
        cfi: None,
    };
    let ends = writer.end_labels();
    let is_single = writer.file.is_single_stencil();
    let single_end = ends[&writer.file.entries[0].1];
    writer.drop_annotations(functions);
    if keeping.cfi {
        writer.cfi = Some(cfi::UnwindTables::read(writer.file, |statement| writer.fates[statement] == Fate::Taken)?);
    }
    for rebuilt in functions {
        let end = if is_single { single_end } else { ends[&rebuilt.extent] };
        let body::Printed { mut lines, cold } = writer.body(rebuilt, end);
        if !is_single {
            let has_data = rebuilt.function.as_ref().is_some_and(|function| function.stencil.end_gap > 0);
            writer.close(&mut lines, end, writer.file.has_literals(rebuilt.extent), has_data);
            lines.extend(writer.last_jump(std::slice::from_ref(rebuilt))?);
        }
        let head = writer.file.extents[rebuilt.extent].head.expect("a stencil has a label");
        writer.cold_part(&mut lines, rebuilt.extent, head, cold);
        writer.insertions.insert(body::place(writer.file, rebuilt.extent), lines);
        writer.variants(rebuilt, head);
    }
    let mut lines = Vec::with_capacity(writer.fates.len() + 8);
    if is_single {
        writer.single_stencil(single_end, writer.last_jump(functions)?, &mut lines)?;
    } else {
        writer.fates.ids().for_each(|statement| writer.place(statement, &mut lines));
    }
    lines.extend(writer.file.is_split.then(|| {
        OutputLine::Text(format!("{}{} = 1", writer.file.target().local_prefix(), labels::SPLIT).into_bytes().into())
    }));
    if let Some(tables) = &writer.cfi {
        lines = tables.describe(writer.file, lines);
    }
    drop_repeated_banners(&mut lines);
    drop_unused_declarations(file, &mut lines);
    Ok(Written { text: asm::print(&file.source, &lines), end_labels: ends })
}

fn drop_repeated_banners(lines: &mut Vec<OutputLine>) {
    let mut latest = None;
    lines.retain(|line| match *line {
        OutputLine::Text(Cow::Borrowed(text)) if text.starts_with(BANNER_PREFIX) => latest.replace(text) != Some(text),
        _ => true,
    });
}

/// Drops declarations such as `.hidden _JIT_CONTINUE` once nothing uses the continuation's symbol, since a declaration
/// alone would leave an undefined symbol in the object file.
fn drop_unused_declarations(file: &File, lines: &mut Vec<OutputLine>) {
    let source = &file.source;
    let declared = |line: &OutputLine| match *line {
        OutputLine::Kept(id)
            if matches!(source.statements[id].kind, Kind::Directive(Directive::Attribute | Directive::Global)) =>
        {
            match source.mentions(id) {
                // COFF's `.def` opens a group of directives, and cannot be dropped alone.
                [only]
                    if file.role(only.symbol) == Role::Continuation
                        && !source.slice(source.statements[id].code).starts_with(b".def") =>
                {
                    Some(only.symbol)
                }
                _ => None,
            }
        }
        _ => None,
    };
    let mut used = FxHashSet::default();
    for line in lines.iter().filter(|line| declared(line).is_none()) {
        let mut note = |symbol| _ = file.role(symbol) == Role::Continuation && used.insert(symbol);
        match line {
            OutputLine::Kept(id) => source.mentions(*id).iter().for_each(|mention| note(mention.symbol)),
            OutputLine::Instruction(it) => {
                it.operands().iter().filter_map(|operand| operand.expr()?.symbol).for_each(note)
            }
            _ => {}
        }
    }
    lines.retain(|line| declared(line).is_none_or(|symbol| used.contains(&symbol)));
}
