//! Compares what is not lifted: data, and code that depends on its own layout.

use rustc_hash::FxHashMap;

use super::Both;
use super::keys::{Key, Keys, Meaning};
use super::report::{Flaw, Reason};
use crate::Arch;
use crate::asm::{Datum, Definition, Directive, Kind, SectionKind, StatementId, SymbolId};
use crate::cfg::{ExtentId, Program, Role};
use crate::isa::{self, Flow};

/// A longer constant goes by its name.
const MAX_CONSTANT_BYTES: usize = 1 << 16;

/// How many labels that share its data an object reads past. Each of them reads that data again.
const MAX_SHARERS: usize = 16;

/// The data at a label.
pub struct Object {
    pub alignment: u64,
    /// The statements that emit or pad.
    pub statements: Vec<StatementId>,
    /// The label whose own object is the rest of this one.
    rest: Option<SymbolId>,
}

/// Reads up to the next object. An anchor, which GCC sets to reach many objects by offsets, has the section's rest.
pub fn object(keys: &Keys, side: usize, label: StatementId) -> Object {
    let (program, source) = (keys.programs[side], &keys.programs[side].source);
    let (later, alignment) = keys.around(side, label);
    let sets_anchor = |label: StatementId| !source.slice(source.statements[label].code).ends_with(b":");
    let is_align = |statement: StatementId| source.statements[statement].kind == Kind::Directive(Directive::Align);
    let (is_anchor, mut statements, mut sharers) = (sets_anchor(label), Vec::new(), 0);
    let is_sharer = |statement, symbol: SymbolId| match source.symbols[symbol].definition {
        Definition::Computed(_) => is_anchor && program.names_own_place(statement),
        Definition::Label(_) => sets_anchor(statement) == is_anchor,
        _ => false,
    };
    for &statement in later {
        match source.statements[statement].kind {
            Kind::Instruction(_) => break,
            Kind::Label(next) if matches!(program.role(next), Role::End | Role::Marker(_)) => break,
            Kind::Label(next) | Kind::Assignment(next)
                if is_sharer(statement, next) && (is_anchor || statements.is_empty()) =>
            {
                sharers += 1;
                if sharers > MAX_SHARERS {
                    return Object { alignment, statements, rest: Some(next) };
                }
            }
            Kind::Label(next)
                if !is_anchor
                    && !statements.is_empty()
                    && (program.uses(next).matter_at_run_time() || source.symbols[next].is_global) =>
            {
                break;
            }
            Kind::Label(_) if !is_anchor && statements.last().is_some_and(|&last| is_align(last)) => break,
            Kind::Directive(Directive::Pool) => break,
            Kind::Directive(Directive::Size) if !is_anchor && !statements.is_empty() => break,
            _ if program.emits(statement) || is_align(statement) => statements.push(statement),
            _ => {}
        }
    }
    // Padding at the end belongs to the next object.
    statements.truncate(statements.iter().rposition(|&statement| !is_align(statement)).map_or(0, |last| last + 1));
    Object { alignment, statements, rest: None }
}

/// A symbol's contents, if it is read-only data that holds no address and is no one else's to name.
pub fn constant<'p>(keys: &Keys<'p, '_>, side: usize, symbol: SymbolId) -> Option<Meaning<'p>> {
    let program = keys.programs[side];
    let (label, found) = (program.label(symbol)?, &program.source.symbols[symbol]);
    let kind = program.source.section_of(label).kind;
    (kind == SectionKind::ReadOnly || kind == SectionKind::Code && program.names_data(symbol)).then_some(())?;
    let Object { alignment, statements, rest: None } = object(keys, side, label) else { return None };
    let bytes = contents(program, &statements)?;
    let is_mergeable = program.source.section_of(label).is_mergeable || spells(&found.name, &bytes);
    let name = (!is_mergeable).then_some(&*found.name);
    (!bytes.is_empty() && (!found.is_global || spells(&found.name, &bytes))).then_some(Meaning::Constant {
        name,
        bytes,
        alignment,
    })
}

/// The bytes of data that holds no address, unless it is long.
fn contents(program: &Program, statements: &[StatementId]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for &statement in statements {
        for datum in program.source.data(statement)? {
            match datum {
                Datum::Integer { bytes: size, value } => bytes.extend(&value.as_number()?.to_le_bytes()[..size.into()]),
                Datum::Bytes(more) => bytes.extend(more),
                Datum::Fill { count, byte } => {
                    bytes.extend(std::iter::repeat_n(byte, count.min(MAX_CONSTANT_BYTES as u64 + 1) as usize))
                }
            }
            (bytes.len() <= MAX_CONSTANT_BYTES).then_some(())?;
        }
    }
    Some(bytes)
}

/// Whether a name is made of these contents, as those of COFF's pools are, which are global so that linkers merge them.
fn spells(name: &[u8], bytes: &[u8]) -> bool {
    let digits =
        [b"__real@".as_slice(), b"__xmm@", b"__ymm@", b"__zmm@"].into_iter().find_map(|it| name.strip_prefix(it));
    digits.is_some_and(|digits| {
        digits == bytes.iter().rev().map(|byte| format!("{byte:02x}")).collect::<String>().as_bytes()
    })
}

/// A statement's text without its symbols, and their keys.
fn spelling(keys: &mut Keys, side: usize, statement: StatementId) -> (String, Vec<Key>) {
    let source = &keys.programs[side].source;
    (
        source.spelling(statement),
        source.mentions(statement).iter().map(|mention| keys.of(side, Some(mention.symbol))).collect(),
    )
}

/// The first place where two lists of statements differ.
fn first_difference(
    statements: Both<&[StatementId]>,
    mut is_same: impl FnMut(Both<StatementId>) -> bool,
) -> Option<Both<Option<StatementId>>> {
    let pairs =
        (0..statements[0].len().max(statements[1].len())).map(|index| statements.map(|side| side.get(index).copied()));
    pairs.into_iter().find(|&[before, after]| !before.zip(after).is_some_and(|pair| is_same(pair.into())))
}

pub fn compare(keys: &mut Keys, symbols: Both<SymbolId>) -> Option<Flaw> {
    let programs = keys.programs;
    let mut labels = [None; 2];
    let objects = [0, 1].map(|side| {
        let source = &programs[side].source;
        let statements = match source.symbols[symbols[side]].definition {
            Definition::Label(label) => {
                labels[side] = Some(label);
                return (Some(source.section_of(label).kind), object(keys, side, label));
            }
            // An anchor with an offset.
            Definition::Computed(statement)
                if programs[side].names_own_place(statement)
                    && source.section_of(statement).kind != SectionKind::Code =>
            {
                let mut object = object(keys, side, statement);
                object.statements.insert(0, statement);
                return (Some(source.section_of(statement).kind), object);
            }
            Definition::Alias(statement, _) | Definition::Computed(statement) | Definition::Reserved(statement) => {
                vec![statement]
            }
            Definition::Variable => keys.assignments(side, symbols[side]).to_vec(),
            Definition::Undefined => Vec::new(),
        };
        (None, Object { alignment: 1, statements, rest: None })
    });
    let [(kind_before, before), (kind_after, after)] = &objects;
    let reason = || Reason::Data(String::from_utf8_lossy(&programs[0].source.symbols[symbols[0]].name).into_owned());
    let rests = [0, 1].map(|side| objects[side].1.rest.map(|rest| keys.of(side, Some(rest))));
    if kind_before != kind_after || rests[0] != rests[1] || after.alignment < before.alignment {
        return Some(Flaw::certain(reason(), labels));
    }
    let places = first_difference([&before.statements, &after.statements], |[a, b]| {
        spelling(keys, 0, a) == spelling(keys, 1, b)
    })?;
    let bytes = [0, 1].map(|side| contents(programs[side], &objects[side].1.statements));
    if bytes[0].is_some() && bytes[0] == bytes[1] {
        return None;
    }
    let named: Vec<_> =
        (0..2).flat_map(|side| places[side].map(|place| spelling(keys, side, place).1)).flatten().collect();
    let is_renamed = named.into_iter().any(|key| keys.may_have_twin(key));
    Some(Flaw { is_certain: !is_renamed, ..Flaw::new(reason(), places) })
}

/// The statements of a function that decide where its bytes are and what they hold.
fn placed(program: &Program, extent: ExtentId) -> Vec<StatementId> {
    let section = |&statement: &StatementId| program.source.statements[statement].section;
    let runs = program.extents[extent].statements.chunk_by(|a, b| section(a) == section(b));
    let up_to_last_bytes =
        |run: &[StatementId]| run.iter().rposition(|&it| program.emits(it)).map_or(0, |last| last + 1);
    let mut statements: Vec<_> = runs.flat_map(|run| &run[..up_to_last_bytes(run)]).copied().collect();
    statements.retain(|&statement| match program.source.statements[statement].kind {
        Kind::Label(label) => {
            matches!(program.role(label), Role::Marker(_))
                || program.uses(label).matter_at_run_time() && !program.is_head(label)
        }
        Kind::Directive(Directive::Pool) => false,
        Kind::Directive(directive) => directive.emits() || matches!(directive, Directive::Align | Directive::Unknown),
        kind => kind != Kind::Blank,
    });
    statements
}

/// The mnemonic and other operands of a jump or branch to the continuation, unless it may shrink.
fn continuing(program: &Program, statement: StatementId) -> Option<crate::asm::Instruction> {
    let (arch, syntax) = (program.target().arch, program.instruction(statement)?);
    let (Flow::Jump(target) | Flow::Branch(target)) = isa::flow(arch, syntax) else { return None };
    let role = program.role(program.unaliased(target.symbol.filter(|_| target.addend == 0)?));
    let keeps_size = role == Role::Continuation || role == Role::End && (arch == Arch::AArch64 || syntax.prefixes.long);
    keeps_size.then(|| isa::Inst::decode(arch, syntax, statement).aimed_at(Default::default()))
}

/// Code that depends on its own layout is the same only if it is the same statement for statement.
pub fn compare_verbatim(keys: &mut Keys, extents: Both<ExtentId>) -> Option<Flaw> {
    let programs = keys.programs;
    let statements = [0, 1].map(|side| placed(programs[side], extents[side]));
    let positions = statements.each_ref().map(|list| list.iter().copied().zip(0..).collect::<FxHashMap<_, usize>>());
    let places = first_difference([&statements[0], &statements[1]], |pair| {
        // A label of the function itself goes by its place in it, whatever its name.
        let [before, after] = [0, 1].map(|side| {
            let (program, statement) = (programs[side], pair[side]);
            let mentions = program.source.mentions(statement).iter().map(|mention| {
                let place =
                    program.label(mention.symbol).filter(|_| program.source.symbols[mention.symbol].number.is_some());
                place.and_then(|label| positions[side].get(&label)).ok_or_else(|| keys.of(side, Some(mention.symbol)))
            });
            continuing(program, statement)
                .ok_or_else(|| (program.source.spelling(statement), mentions.collect::<Vec<_>>()))
        });
        before == after
    })?;
    Some(Flaw::new(Reason::Rigid, places))
}
