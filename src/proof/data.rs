//! Compares what is not lifted: data, and code that depends on its own layout.

use rustc_hash::FxHashMap;

use super::Both;
use super::kernel::Key;
use super::keys::Keys;
use super::objects::{Object, contents, object};
use super::verdict::{Flaw, Reason};
use crate::Arch;
use crate::asm::Expr;
use crate::asm::{Definition, Directive, Kind, SectionKind, StatementId, SymbolId};
use crate::file::{ExtentId, File, Role};
use crate::isa::{self, Flow};

/// A statement's text without its symbols, and their keys.
fn spelling(keys: &mut Keys, side: usize, statement: StatementId) -> (String, Vec<Key>) {
    let source = &keys.files[side].source;
    (
        source.spelling(statement),
        source.mentions(statement).iter().map(|mention| keys.of(side, Some(mention.symbol))).collect(),
    )
}

/// The first pair of statements that differ. A side is `None` if its list has ended there.
fn first_difference(
    statements: Both<&[StatementId]>,
    mut is_same: impl FnMut(Both<StatementId>) -> bool,
) -> Option<Both<Option<StatementId>>> {
    let pairs =
        (0..statements[0].len().max(statements[1].len())).map(|index| statements.map(|side| side.get(index).copied()));
    pairs.into_iter().find(|&[before, after]| !before.zip(after).is_some_and(|pair| is_same(pair.into())))
}

/// Compares the definitions of a data symbol in the two files. `None` means that they are equal.
pub fn compare(keys: &mut Keys, symbols: Both<SymbolId>) -> Option<Flaw> {
    let files = keys.files;
    let mut labels = [None; 2];
    let objects = [0, 1].map(|side| {
        let source = &files[side].source;
        let statements = match source.symbols[symbols[side]].definition {
            Definition::Label(label) => {
                labels[side] = Some(label);
                return (Some(source.section_of(label).kind), object(&keys.objects[side], label));
            }
            // A section anchor with an offset, as in `.set .LANCHOR0, . + 8`.
            Definition::Computed(statement)
                if files[side].names_own_place(statement) && source.section_of(statement).kind != SectionKind::Code =>
            {
                let mut object = object(&keys.objects[side], statement);
                object.statements.insert(0, statement);
                return (Some(source.section_of(statement).kind), object);
            }
            Definition::Alias(statement, _) | Definition::Computed(statement) | Definition::Reserved(statement) => {
                vec![statement]
            }
            Definition::Variable => keys.objects[side].assignments(symbols[side]).to_vec(),
            Definition::Undefined => Vec::new(),
        };
        (None, Object { alignment: 1, statements, rest: None })
    });
    let [(kind_before, before), (kind_after, after)] = &objects;
    let reason = || Reason::Data(String::from_utf8_lossy(&files[0].source.symbols[symbols[0]].name).into_owned());
    let rests = [0, 1].map(|side| objects[side].1.rest.map(|rest| keys.of(side, Some(rest))));
    if kind_before != kind_after || rests[0] != rests[1] || after.alignment < before.alignment {
        return Some(Flaw::certain(reason(), labels));
    }
    let places = first_difference([&before.statements, &after.statements], |[a, b]| {
        spelling(keys, 0, a) == spelling(keys, 1, b)
    })?;
    let bytes = [0, 1].map(|side| contents(files[side], &objects[side].1.statements));
    if bytes[0].is_some() && bytes[0] == bytes[1] {
        return None;
    }
    let named: Vec<_> =
        (0..2).flat_map(|side| places[side].map(|place| spelling(keys, side, place).1)).flatten().collect();
    let is_renamed = named.into_iter().any(|key| keys.may_have_other_key(key));
    Some(Flaw { is_certain: !is_renamed, ..Flaw::new(reason(), places) })
}

/// The statements of a function that decide where its bytes are and what they hold.
fn placed(file: &File, extent: ExtentId) -> Vec<StatementId> {
    let section = |&statement: &StatementId| file.source.statements[statement].section;
    let runs = file.extents[extent].statements.chunk_by(|a, b| section(a) == section(b));
    let up_to_last_bytes = |run: &[StatementId]| run.iter().rposition(|&it| file.emits(it)).map_or(0, |last| last + 1);
    let mut statements: Vec<_> = runs.flat_map(|run| &run[..up_to_last_bytes(run)]).copied().collect();
    statements.retain(|&statement| match file.source.statements[statement].kind {
        Kind::Label(label) => {
            matches!(file.role(label), Role::Marker(_)) || file.uses(label).matter_at_run_time() && !file.is_head(label)
        }
        Kind::Directive(Directive::Pool) => false,
        Kind::Directive(directive) => directive.emits() || matches!(directive, Directive::Align | Directive::Unknown),
        kind => kind != Kind::Blank,
    });
    statements
}

/// A jump or branch to the continuation or the end label, with its target left out so that the two compare equal.
/// `None` for any other statement, and where the assembler may pick a shorter encoding for the label.
fn continuing(file: &File, statement: StatementId) -> Option<crate::asm::Instruction> {
    let (arch, syntax) = (file.target().arch, file.instruction(statement)?);
    let (Flow::Jump(target) | Flow::Branch(target)) = isa::flow(arch, syntax) else { return None };
    let Expr { symbol: Some(symbol), addend: 0, .. } = target else { return None };
    let role = file.role(file.unaliased(symbol));
    let keeps_size = role == Role::Continuation || role == Role::End && (arch == Arch::AArch64 || syntax.prefixes.long);
    keeps_size.then(|| isa::Inst::decode(arch, syntax, statement).aimed_at(Default::default()))
}

/// Code that depends on its own layout is the same only if it is the same statement for statement.
pub fn compare_verbatim(keys: &mut Keys, extents: Both<ExtentId>) -> Option<Flaw> {
    let files = keys.files;
    let statements = [0, 1].map(|side| placed(files[side], extents[side]));
    let positions = statements.each_ref().map(|list| list.iter().copied().zip(0..).collect::<FxHashMap<_, usize>>());
    let places = first_difference([&statements[0], &statements[1]], |pair| {
        // A numbered label such as `1:` is identified by its position in the function.
        let [before, after] = [0, 1].map(|side| {
            let (file, statement) = (files[side], pair[side]);
            let mentions = file.source.mentions(statement).iter().map(|mention| {
                if file.source.symbols[mention.symbol].number.is_some()
                    && let Some(label) = file.label(mention.symbol)
                    && let Some(position) = positions[side].get(&label)
                {
                    Ok(position)
                } else {
                    Err(keys.of(side, Some(mention.symbol)))
                }
            });
            continuing(file, statement).ok_or_else(|| (file.source.spelling(statement), mentions.collect::<Vec<_>>()))
        });
        before == after
    })?;
    Some(Flaw::new(Reason::PositionDependent, places))
}
