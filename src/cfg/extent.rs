//! Divides the code sections into extents: one for each function, and one for each run of data between functions.

use rustc_hash::FxHashMap;

use super::{Program, Role};
use crate::arena::{Arena, id};
use crate::asm::{Directive, Kind, SectionId, StatementId, SymbolId};
use crate::{Error, Format, Problem};

id!(ExtentId);

#[derive(Clone, Debug)]
pub struct Extent {
    /// Its first label.
    pub head: Option<SymbolId>,
    pub section: SectionId,
    /// Those in its own section, and then those that stand elsewhere, such as GCC's cold part. No section switches.
    pub statements: Vec<StatementId>,
    pub first_bytes: Option<StatementId>,
    pub is_function: bool,
    /// Whether a `.size` ends it.
    pub is_closed: bool,
    /// Whether an instruction names the continuation or a side exit.
    pub leaves: bool,
    pub continues: bool,
    /// The directive that gives it exception handlers.
    pub handlers: Option<StatementId>,
    /// The next extent of its section that has bytes.
    pub follower: Option<ExtentId>,
}

/// The function that a label such as `f.cold` is the rare part of.
fn cold_parent(program: &Program, symbol: SymbolId) -> Option<SymbolId> {
    let symbols = &program.source.symbols;
    let name = &symbols[symbol].name;
    let parent = &name[..memchr::memmem::rfind(name, b".cold").filter(|_| !program.uses(symbol).by_call)?];
    symbols.find(parent)
}

fn starts_function(program: &Program, symbol: SymbolId, is_entry: bool) -> bool {
    let found = &program.source.symbols[symbol];
    let is_apple_function = program.target().format == Format::MachO && found.name.starts_with(b"_");
    let is_ours = matches!(program.role(symbol), Role::Variant { .. })
        || found.name.ends_with(crate::convention::COLD_PART.as_bytes());
    is_entry || is_ours || found.is_function || !found.is_local && (program.uses(symbol).by_call || is_apple_function)
}

pub(super) fn partition(program: &mut Program) {
    let source = &program.source;
    let mut is_entry = Arena::<SymbolId, bool>::filled(false, source.symbols.count());
    for (symbol, _) in source.symbols.entries().filter(|&(symbol, _)| program.role(symbol) == Role::Entry) {
        is_entry[program.unaliased(symbol)] = true;
    }
    let mut extents = Arena::<ExtentId, Extent>::default();
    let mut owners = Arena::<StatementId, Option<ExtentId>>::filled(None, source.statements.len());
    let mut open = FxHashMap::<SectionId, ExtentId>::default();
    let mut latest: Option<ExtentId> = None;
    // A stencil may have no bytes left, and is then only told from the next by its continuation label.
    let mut ended = None;
    let mut cold_parts = Vec::new();
    for (id, statement) in source.statements.entries() {
        let section = statement.section;
        if source.sections[section].kind != crate::asm::SectionKind::Code
            || statement.kind == Kind::Directive(Directive::Section)
            || program.is_last_jump(id)
        {
            continue;
        }
        // Code in another section, in the middle of a function, is a part of that function.
        let is_open = |extent: &ExtentId| !extents[*extent].is_closed;
        let mut owner = latest
            .filter(is_open)
            .filter(|&it| extents[it].is_function || extents[it].section == section)
            .or_else(|| open.get(&section).copied().filter(is_open));
        let label = if let Kind::Label(label) = statement.kind { Some(label) } else { None };
        let mut is_function = label.is_some_and(|label| {
            !matches!(program.role(label), Role::Marker(_)) && starts_function(program, label, is_entry[label])
        });
        if is_function
            && let Some(parent) =
                label.and_then(|label| cold_parent(program, label)).and_then(|parent| owners[program.label(parent)?])
        {
            (owner, is_function) = (Some(parent), false);
            cold_parts.extend(label);
        }
        let is_second_name = owner.is_some_and(|it| {
            extents[it].is_function
                && extents[it].first_bytes.is_none()
                && extents[it].section == section
                && ended != Some(it)
        });
        if is_function && !is_second_name || owner.is_none() && (label.is_some() || program.emits(id)) {
            let statements = Vec::with_capacity(if extents.is_empty() { source.statements.len().min(256) } else { 0 });
            let extent = extents.push(Extent {
                head: label,
                section,
                statements,
                first_bytes: None,
                is_function,
                is_closed: false,
                leaves: false,
                continues: false,
                handlers: None,
                follower: None,
            });
            open.insert(section, extent);
            (owner, latest) = (Some(extent), Some(extent));
        }
        let Some(owner) = owner else { continue };
        owners[id] = Some(owner);
        ended = label.filter(|&label| program.role(label) == Role::End).map(|_| owner).or(ended);
        let extent = &mut extents[owner];
        extent.statements.push(id);
        if program.emits(id) {
            extent.first_bytes.get_or_insert(id);
        }
        if statement.kind == Kind::Directive(Directive::Handlers) {
            extent.handlers = Some(id);
        }
        if statement.kind == Kind::Directive(Directive::Size)
            && source.mentions(id).first().map(|mention| mention.symbol) == extent.head
        {
            extent.is_closed = true;
        }
    }
    let mut followers = FxHashMap::default();
    for id in extents.ids().rev() {
        let extent = &mut extents[id];
        extent.statements.sort_by_key(|&statement| {
            Some(source.statements[statement].section).filter(|&section| section != extent.section)
        });
        extent.follower = followers.get(&extent.section).copied();
        if extent.first_bytes.is_some() {
            followers.insert(extent.section, id);
        }
    }
    (program.extents, program.owners) = (extents, owners);
    cold_parts.into_iter().for_each(|label| program.demote(label));
    note_references(program);
}

/// Refuses an instruction that ties itself to the stencils from outside all functions. It could not move with them.
pub(super) fn check_strays(program: &Program) -> Result<(), Error> {
    let is_stray = |&id: &StatementId| {
        program.instruction(id).is_some()
            && program.owners[id].is_none_or(|owner| program.extents[owner].head.is_none())
            && !program.is_last_jump(id)
            && program.source.mentions(id).iter().any(|it| {
                program.leaves_by(it.symbol).is_some()
                    || program.home(it.symbol).is_some() && !program.is_head(it.symbol)
            })
    };
    let stray = program.source.statements.ids().find(is_stray);
    stray.map_or(Ok(()), |id| Err(program.source.error(Problem::OutsideFunction, id)))
}

/// A continuation label stands for the next stencil only where the stencil's bytes end. Elsewhere it is a plain label.
pub(super) fn check_end_labels(program: &mut Program) {
    let ends =
        program.source.symbols.entries().map(|(symbol, _)| symbol).filter(|&symbol| program.role(symbol) == Role::End);
    let is_last = |symbol: SymbolId| {
        let (label, extent) = (program.label(symbol)?, &program.extents[program.home(symbol)?]);
        let section = program.source.statements[label].section;
        let is_later_bytes = |&statement: &StatementId| {
            statement > label && program.source.statements[statement].section == section && program.emits(statement)
        };
        let ends_file = extent.follower.is_none() && section == program.extents[program.entries[0].1].section;
        (section == extent.section
            && (ends_file || !program.is_lone())
            && !extent.statements.iter().rev().any(is_later_bytes))
        .then_some(())
    };
    let misplaced: Vec<_> = ends.filter(|&symbol| is_last(symbol).is_none()).collect();
    misplaced.into_iter().for_each(|symbol| program.demote(symbol));
}

fn note_references(program: &mut Program) {
    for id in program.source.statements.ids().filter(|&id| program.instruction(id).is_some()).collect::<Vec<_>>() {
        let Some(owner) = program.owners[id] else { continue };
        program.extents[owner].is_function = true;
        for index in 0..program.source.mentions(id).len() {
            let symbol = program.unaliased(program.source.mentions(id)[index].symbol);
            if let Some(exit) = program.leaves_by(symbol) {
                program.extents[owner].leaves = true;
                program.extents[owner].continues |= program.role(exit) != Role::Exit;
            } else if program.home(symbol).is_some_and(|home| home != owner) {
                program.uses[symbol].by_stranger = true;
            }
        }
    }
}
