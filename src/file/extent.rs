//! Divides the code sections into extents: one for each function, and one for each run of data between functions.

use rustc_hash::FxHashMap;

use super::{Extent, ExtentId, File, Role};
use crate::asm::{Directive, Kind, SectionId, StatementId, SymbolId};
use crate::support::arena::Arena;
use crate::{Error, Format, Problem};

/// For a label such as `f.cold`, the function `f` whose cold part it starts. A label that is called has no parent.
fn cold_parent(file: &File, symbol: SymbolId) -> Option<SymbolId> {
    let symbols = &file.source.symbols;
    let name = &symbols[symbol].name;
    let suffix = memchr::memmem::rfind(name, b".cold")?;
    if file.uses(symbol).by_call {
        return None;
    }
    let parent = &name[..suffix];
    symbols.find(parent)
}

fn starts_function(file: &File, symbol: SymbolId, is_entry: bool) -> bool {
    let found = &file.source.symbols[symbol];
    let is_apple_function = file.target().format == Format::MachO && found.name.starts_with(b"_");
    let is_ours = matches!(file.role(symbol), Role::Variant { .. })
        || found.name.ends_with(crate::abi::labels::COLD_PART.as_bytes());
    is_entry || is_ours || found.is_function || !found.is_local && (file.uses(symbol).by_call || is_apple_function)
}

/// Fills in the file's `extents` and `owners`.
pub(super) fn partition(file: &mut File) {
    let source = &file.source;
    let mut is_entry = Arena::<SymbolId, bool>::filled(false, source.symbols.count());
    for (symbol, _) in source.symbols.entries().filter(|&(symbol, _)| file.role(symbol) == Role::Entry) {
        is_entry[file.unaliased(symbol)] = true;
    }
    let mut extents = Arena::<ExtentId, Extent>::default();
    let mut owners = Arena::<StatementId, Option<ExtentId>>::filled(None, source.statements.len());
    let mut open = FxHashMap::<SectionId, ExtentId>::default();
    let mut latest: Option<ExtentId> = None;
    // The extent of the latest end label. An optimized stencil may have no bytes, and then only its end label shows
    // that the next function's label is not a second name for it.
    let mut ended = None;
    let mut cold_parts = Vec::new();
    for (id, statement) in source.statements.entries() {
        let section = statement.section;
        if source.sections[section].kind != crate::asm::SectionKind::Code
            || statement.kind == Kind::Directive(Directive::Section)
            || file.is_last_jump(id)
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
            !matches!(file.role(label), Role::Marker(_)) && starts_function(file, label, is_entry[label])
        });
        if is_function
            && let Some(parent) =
                label.and_then(|label| cold_parent(file, label)).and_then(|parent| owners[file.label(parent)?])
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
        if is_function && !is_second_name || owner.is_none() && (label.is_some() || file.emits(id)) {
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
        ended = label.filter(|&label| file.role(label) == Role::End).map(|_| owner).or(ended);
        let extent = &mut extents[owner];
        extent.statements.push(id);
        if file.emits(id) {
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
        // The extent's own section sorts first, as `None`.
        extent.statements.sort_by_key(|&statement| {
            Some(source.statements[statement].section).filter(|&section| section != extent.section)
        });
        extent.follower = followers.get(&extent.section).copied();
        if extent.first_bytes.is_some() {
            followers.insert(extent.section, id);
        }
    }
    (file.extents, file.owners) = (extents, owners);
    cold_parts.into_iter().for_each(|label| file.demote(label));
    note_references(file);
}

/// Refuses an instruction outside all functions that refers to the continuation, a side exit or a label inside a
/// function. Such an instruction could not be copied with a stencil.
pub(super) fn check_code_outside_functions(file: &File) -> Result<(), Error> {
    let is_stray = |&id: &StatementId| {
        file.instruction(id).is_some()
            && file.owners[id].is_none_or(|owner| file.extents[owner].head.is_none())
            && !file.is_last_jump(id)
            && file.source.mentions(id).iter().any(|it| {
                file.leaves_by(it.symbol).is_some() || file.home(it.symbol).is_some() && !file.is_head(it.symbol)
            })
    };
    let stray = file.source.statements.ids().find(is_stray);
    stray.map_or(Ok(()), |id| Err(file.source.error(Problem::OutsideFunction, id)))
}

/// Demotes to an ordinary label each end label that is not at the end of a stencil's bytes, since only that position is
/// the start of the next stencil.
pub(super) fn check_end_labels(file: &mut File) {
    let ends = file.source.symbols.entries().map(|(symbol, _)| symbol).filter(|&symbol| file.role(symbol) == Role::End);
    let is_last = |symbol: SymbolId| {
        let Some(label) = file.label(symbol) else { return false };
        let Some(home) = file.home(symbol) else { return false };
        let extent = &file.extents[home];
        let section = file.source.statements[label].section;
        let is_later_bytes = |&statement: &StatementId| {
            statement > label && file.source.statements[statement].section == section && file.emits(statement)
        };
        let ends_file = extent.follower.is_none() && section == file.extents[file.entries[0].1].section;
        section == extent.section
            && (ends_file || !file.is_single_stencil())
            && !extent.statements.iter().rev().any(is_later_bytes)
    };
    let misplaced: Vec<_> = ends.filter(|&symbol| !is_last(symbol)).collect();
    misplaced.into_iter().for_each(|symbol| file.demote(symbol));
}

/// Marks each extent with an instruction as a function, and records its exits and the labels of other extents that it
/// uses.
fn note_references(file: &mut File) {
    for id in file.source.statements.ids().filter(|&id| file.instruction(id).is_some()).collect::<Vec<_>>() {
        let Some(owner) = file.owners[id] else { continue };
        file.extents[owner].is_function = true;
        for index in 0..file.source.mentions(id).len() {
            let symbol = file.unaliased(file.source.mentions(id)[index].symbol);
            if let Some(exit) = file.leaves_by(symbol) {
                file.extents[owner].leaves = true;
                file.extents[owner].continues |= file.role(exit) != Role::Exit;
            } else if file.home(symbol).is_some_and(|home| home != owner) {
                file.uses[symbol].from_outside = true;
            }
        }
    }
}
