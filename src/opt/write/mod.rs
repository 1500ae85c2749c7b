//! Prints a file with its stencils' new bodies. A statement that is no part of a body stays in its place, as it was.
//!
//! A lone stencil takes all of the file's code with it, as CPython copies it: in one section, with the entry first and
//! the continuation label last. In a file of several, each has its own label, and helpers stay where they are.

mod body;
mod last_jump;
mod lone;
mod split;

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::arena::{Arena, Id};
use crate::asm::{self, Directive, Kind, Line, Moment, SectionKind, StatementId, SymbolId};
use crate::cfg::{Extent, ExtentId, Function, Program, Role};
use crate::convention::{self, BANNER_PREFIX, CONTINUATION};
use crate::opt::cfi;
use crate::{Arch, Cost, Error, Options, Stencil};

/// A function that gets a new body.
pub struct Rebuilt {
    pub extent: ExtentId,
    /// Nothing if the function can only be kept as it is.
    pub function: Option<Function>,
    pub variants: Vec<Function>,
    pub trailer: u64,
    pub costs: Option<[Cost; 2]>,
}

pub struct Written {
    pub text: Vec<u8>,
    pub stencils: Vec<Stencil>,
}

fn greatest_size(program: &Program, statements: &[StatementId]) -> u64 {
    statements.iter().map(|&statement| program.size_bounds(statement).1).sum()
}

/// The most bytes that a function or a run of data adds to a lone stencil.
fn lone_share(program: &Program, extent: &Extent) -> u64 {
    extent.first_bytes.map_or(0, |_| 3 * greatest_size(program, &extent.statements).max(1))
}

/// The most bytes of a lone stencil, if it is more than its entry.
pub fn lone_size(program: &Program) -> Option<u64> {
    let has_company = program.is_lone() && program.extents.len() > 1;
    has_company.then(|| program.extents.iter().map(|extent| lone_share(program, extent)).sum())
}

/// The most bytes that will stand between a function's last block and its continuation label.
pub fn trailer_size(program: &Program, function: &Function, lone_size: Option<u64>) -> u64 {
    let extent = &program.extents[function.extent];
    let size = |statements| greatest_size(program, statements);
    let islands: u64 = function.islands.iter().map(|island| size(&extent.statements[island.clone()])).sum();
    // A literal takes at most twice the room of the instruction that loads it.
    let literals = if program.has_literals(function.extent) { 2 * size(&extent.statements) } else { 0 };
    islands + literals + lone_size.map_or(0, |all| all - lone_share(program, extent))
}

/// What becomes of a statement at its own place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Kept,
    /// Dropped, or printed as a part of a body.
    Taken,
    /// A switch to another code section, which now goes to the lone stencil's.
    Redirected,
}

struct Writer<'p, 'a> {
    program: &'p mut Program<'a>,
    fates: Arena<StatementId, Fate>,
    /// The lines that go after a statement.
    insertions: FxHashMap<StatementId, Vec<Line>>,
    /// The banners that go before a function's first label.
    banners: FxHashMap<StatementId, bool>,
    /// How many labels and markers have been made, so that each gets a new name.
    label_count: usize,
    marker_count: u32,
    variant_count: usize,
    /// Whether the input has continuation labels.
    was_optimized: bool,
    keeps_last_jump: bool,
    /// The input's call frame information, if it is kept.
    cfi: Option<cfi::Tables>,
}

pub fn file(program: &mut Program, functions: &[Rebuilt], options: &Options) -> Result<Written, Error> {
    let fates = Arena::filled(Fate::Kept, program.source.statements.len());
    let mut writer = Writer {
        program,
        fates,
        insertions: FxHashMap::default(),
        banners: FxHashMap::default(),
        label_count: 0,
        marker_count: 0,
        variant_count: 0,
        was_optimized: false,
        keeps_last_jump: options.keep_last_jump,
        cfi: None,
    };
    let ends = writer.end_labels();
    let is_lone = writer.program.is_lone();
    let lone_end = ends[&writer.program.entries[0].1];
    writer.drop_annotations(functions);
    if options.keep_cfi {
        writer.cfi = Some(cfi::Tables::read(writer.program, |statement| writer.fates[statement] == Fate::Taken)?);
    }
    for rebuilt in functions {
        let end = if is_lone { lone_end } else { ends[&rebuilt.extent] };
        let body::Printed { mut lines, cold } = writer.body(rebuilt, end);
        if !is_lone {
            writer.close(&mut lines, end, writer.program.has_literals(rebuilt.extent), rebuilt.trailer > 0);
            lines.extend(writer.last_jump(std::slice::from_ref(rebuilt))?);
        }
        let head = writer.program.extents[rebuilt.extent].head.expect("a stencil has a label");
        writer.cold_part(&mut lines, rebuilt.extent, head, cold);
        writer.insertions.insert(body::place(writer.program, rebuilt.extent), lines);
        writer.variants(rebuilt, head);
    }
    let mut lines = Vec::with_capacity(writer.fates.len() + 8);
    if is_lone {
        writer.lone(lone_end, writer.last_jump(functions)?, &mut lines)?;
    } else {
        writer.fates.ids().for_each(|statement| writer.place(statement, &mut lines));
    }
    lines.extend(writer.program.is_split.then(|| {
        Line::Text(format!("{}{} = 1", writer.program.target().local_prefix(), convention::SPLIT).into_bytes().into())
    }));
    if let Some(tables) = &writer.cfi {
        lines = tables.describe(writer.program, lines);
    }
    drop_repeated_banners(&mut lines);
    drop_unused_declarations(program, &mut lines);
    let name = |symbol: SymbolId| String::from_utf8_lossy(&program.source.symbols[symbol].name).into_owned();
    let stencils = program.entries.iter().map(|&(entry, extent)| Stencil {
        name: program.source.symbols.display(entry),
        symbol: name(entry),
        end_label: name(ends[&extent]),
        costs: functions.binary_search_by_key(&extent, |it| it.extent).ok().and_then(|index| functions[index].costs),
    });
    Ok(Written { stencils: stencils.collect(), text: asm::print(&program.source, &lines) })
}

fn text(line: &'static [u8]) -> Line {
    Line::Text(Cow::Borrowed(line))
}

fn banner(is_hot: bool) -> Line {
    text(convention::banner(is_hot))
}

fn drop_repeated_banners(lines: &mut Vec<Line>) {
    let mut latest = None;
    lines.retain(|line| match *line {
        Line::Text(Cow::Borrowed(text)) if text.starts_with(BANNER_PREFIX) => latest.replace(text) != Some(text),
        _ => true,
    });
}

impl Writer<'_, '_> {
    fn kind(&self, statement: StatementId) -> Kind {
        self.program.source.statements[statement].kind
    }

    /// The line that says which frame the next new instruction finds, if that is to be described.
    fn like(&self, moment: Option<Moment>) -> Option<Line> {
        moment.filter(|_| self.cfi.is_some()).map(Line::Like)
    }

    /// Each stencil's continuation label. Text that is already optimized has them, and they are placed anew.
    fn end_labels(&mut self) -> FxHashMap<ExtentId, SymbolId> {
        let program = &mut *self.program;
        let mut ends = FxHashMap::default();
        for (symbol, _) in program.source.symbols.entries().filter(|&(symbol, _)| program.role(symbol) == Role::End) {
            let owner = if program.is_lone() { Some(program.entries[0].1) } else { program.home(symbol) };
            if let (Some(owner), Some(label)) = (owner.filter(|owner| !ends.contains_key(owner)), program.label(symbol))
            {
                ends.insert(owner, symbol);
                self.fates[label] = Fate::Taken;
                // So is what `close` put before it.
                let has_literals = program.is_lone() || program.has_literals(owner);
                for before in (0..label.index()).rev().map(StatementId::new) {
                    match program.source.statements[before].kind {
                        Kind::Blank => {}
                        Kind::Directive(Directive::Align) => self.fates[before] = Fate::Taken,
                        Kind::Directive(Directive::Pool) if has_literals => self.fates[before] = Fate::Taken,
                        _ => break,
                    }
                }
            }
        }
        self.was_optimized = !ends.is_empty();
        program.last_jumps.iter().for_each(|jump| self.fates[jump.statement] = Fate::Taken);
        let plain = [program.target().local_prefix(), CONTINUATION].concat().into_bytes();
        let is_single = program.entries.first().map(|entry| entry.1) == program.entries.last().map(|entry| entry.1);
        let (is_plain_free, stem, mut count) =
            (is_single && program.source.symbols.find(&plain).is_none(), format!("{CONTINUATION}_"), 0);
        for &(_, extent) in &program.entries {
            let symbols = &mut program.source.symbols;
            ends.entry(extent).or_insert_with(|| {
                if is_plain_free { symbols.intern(plain.clone()) } else { symbols.fresh_local(&stem, &mut count) }
            });
        }
        ends
    }

    /// Drops what would be untrue of the new bodies: their unwind directives, linker hints and old banners.
    fn drop_annotations(&mut self, functions: &[Rebuilt]) {
        let (program, source) = (&*self.program, &self.program.source);
        let is_rebuilt = |extent: Option<ExtentId>| {
            program.is_lone() || functions.binary_search_by_key(&extent, |it| Some(it.extent)).is_ok()
        };
        let names_rebuilt =
            |statement| source.mentions(statement).iter().any(|mention| is_rebuilt(program.home(mention.symbol)));
        let (mut is_in_rebuilt, mut code) = (program.is_lone(), None);
        for (id, statement) in source.statements.entries() {
            let is_dropped = match (statement.kind, source.sections[statement.section].kind) {
                (Kind::Directive(Directive::Unwind { .. }), SectionKind::Metadata) => names_rebuilt(id),
                (Kind::Directive(Directive::Unwind { starts: true }), _) => {
                    // Written by hand, it may come before the function's label.
                    let mut rest = (code.unwrap_or(id).max(id).index()..source.statements.len()).map(StatementId::new);
                    code = rest.find(|&next| {
                        program.emits(next) || self.kind(next) == Kind::Directive(Directive::Unwind { starts: false })
                    });
                    is_in_rebuilt = is_rebuilt(code.and_then(|code| program.owners[code]).or(program.owners[id]));
                    is_in_rebuilt
                }
                (Kind::Directive(Directive::Unwind { .. }), _) | (_, SectionKind::Handler) => is_in_rebuilt,
                (Kind::Directive(Directive::LinkerHint), _) => names_rebuilt(id),
                (Kind::Label(label), SectionKind::Code) => {
                    let uses = program.uses(label);
                    uses.by_linker_hint
                        && !uses.matter_at_run_time()
                        && !uses.by_metadata
                        && is_rebuilt(program.owners[id])
                }
                (Kind::Blank, _) => source.slice(statement.span).starts_with(BANNER_PREFIX),
                _ => false,
            };
            if is_dropped {
                self.fates[id] = Fate::Taken;
            }
        }
    }

    /// Prints a statement, if it stays, with what goes before and after it.
    fn place(&mut self, statement: StatementId, lines: &mut Vec<Line>) {
        if let Kind::Label(_) = self.kind(statement) {
            lines.extend(self.banners.get(&statement).map(|&is_hot| banner(is_hot)));
        }
        match self.fates[statement] {
            Fate::Kept => lines.push(Line::Kept(statement)),
            Fate::Redirected => lines.push(self.redirected(statement)),
            Fate::Taken => {}
        }
        lines.extend(self.insertions.remove(&statement).into_iter().flatten());
    }

    /// Ends a stencil: its pending literals, and its continuation label.
    fn close(&self, lines: &mut Vec<Line>, end: SymbolId, has_literals: bool, has_data: bool) {
        lines.extend(has_literals.then(|| text(b"\t.ltorg")));
        lines.extend((has_data && self.program.target().arch == Arch::AArch64).then(|| text(b"\t.p2align\t2")));
        lines.extend([banner(true), Line::Label(end)]);
    }
}

/// Drops `.hidden _JIT_CONTINUE` and its like once nothing uses the symbol, since that alone would import it.
fn drop_unused_declarations(program: &Program, lines: &mut Vec<Line>) {
    let source = &program.source;
    let declared = |line: &Line| match *line {
        Line::Kept(id)
            if matches!(source.statements[id].kind, Kind::Directive(Directive::Attribute | Directive::Global)) =>
        {
            match source.mentions(id) {
                // `.def` opens a group of directives.
                [only]
                    if program.role(only.symbol) == Role::Continuation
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
        let mut note = |symbol| _ = program.role(symbol) == Role::Continuation && used.insert(symbol);
        match line {
            Line::Kept(id) => source.mentions(*id).iter().for_each(|mention| note(mention.symbol)),
            Line::Instruction(it) => it.operands().iter().filter_map(|operand| operand.expr()?.symbol).for_each(note),
            _ => {}
        }
    }
    lines.retain(|line| declared(line).is_none_or(|symbol| used.contains(&symbol)));
}
