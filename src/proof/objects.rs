//! Reads the data objects of one file: the statements that belong to a label, and the bytes of a constant.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::asm::{Datum, Definition, Directive, Kind, SectionId, SectionKind, StatementId, SymbolId};
use crate::file::{File, Role};
use crate::support::arena::Arena;

pub struct Objects<'p, 'a> {
    file: &'p File<'a>,
    /// Built on first use, since most stencils name no data.
    index: OnceCell<Index>,
}

/// Read-only data that holds no address.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant<'p> {
    /// It has a name unless it is mergeable.
    pub name: Option<&'p [u8]>,
    pub bytes: Vec<u8>,
    pub alignment: u64,
}

/// Where a file's data is.
#[derive(Default)]
struct Index {
    sections: Arena<SectionId, Vec<StatementId>>,
    /// For each label, the greatest alignment that is asked for between the preceding bytes and the label.
    alignments: FxHashMap<StatementId, u64>,
    assignments: FxHashMap<SymbolId, Vec<StatementId>>,
}

impl Index {
    fn of(file: &File) -> Index {
        let source = &file.source;
        let mut index = Index { sections: Arena::filled(Vec::new(), source.sections.len()), ..Index::default() };
        let mut alignments = Arena::<SectionId, Option<u64>>::filled(None, source.sections.len());
        for (id, statement) in source.statements.entries() {
            index.sections[statement.section].push(id);
            let alignment = &mut alignments[statement.section];
            match statement.kind {
                Kind::Label(_) => index.alignments.extend(alignment.map(|alignment| (id, alignment))),
                Kind::Assignment(symbol) => index.assignments.entry(symbol).or_default().push(id),
                Kind::Directive(Directive::Align) => *alignment = source.alignment(id).max(*alignment),
                _ if file.emits(id) => *alignment = None,
                _ => {}
            }
        }
        index
    }
}

impl<'p, 'a> Objects<'p, 'a> {
    pub fn of(file: &'p File<'a>) -> Self {
        Objects { file, index: OnceCell::new() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self.file))
    }

    /// The statements that follow a label in its section, and the label's alignment.
    fn around(&self, label: StatementId) -> (&[StatementId], u64) {
        let index = self.index();
        let statements = &index.sections[self.file.source.statements[label].section];
        let later = &statements[statements.partition_point(|&statement| statement <= label)..];
        (later, index.alignments.get(&label).copied().unwrap_or(1))
    }

    /// The statements that assign to a symbol.
    pub fn assignments(&self, symbol: SymbolId) -> &[StatementId] {
        self.index().assignments.get(&symbol).map_or(&[], Vec::as_slice)
    }
}

/// A longer constant is identified by its name, which bounds the time and memory of hashing contents.
const MAX_CONSTANT_BYTES: usize = 1 << 16;

/// How many further labels on the same data [`object`] reads past. Each such label is an object that reads the data again,
/// so without a limit the time would be quadratic.
const MAX_SHARERS: usize = 16;

/// The data at a label.
pub struct Object {
    pub alignment: u64,
    /// The statements that emit or pad.
    pub statements: Vec<StatementId>,
    /// The label whose own object is the rest of this one.
    pub rest: Option<SymbolId>,
}

/// The object that starts at `label` and ends where the next one starts. The object of a section anchor, which GCC sets to
/// reach many objects by offsets, is the whole rest of the section.
pub fn object(objects: &Objects, label: StatementId) -> Object {
    let (file, source) = (objects.file, &objects.file.source);
    let (later, alignment) = objects.around(label);
    let sets_anchor = |label: StatementId| !source.slice(source.statements[label].code).ends_with(b":");
    let is_align = |statement: StatementId| source.statements[statement].kind == Kind::Directive(Directive::Align);
    let (is_anchor, mut statements, mut sharers) = (sets_anchor(label), Vec::new(), 0);
    let is_sharer = |statement, symbol: SymbolId| match source.symbols[symbol].definition {
        Definition::Computed(_) => is_anchor && file.names_own_place(statement),
        Definition::Label(_) => sets_anchor(statement) == is_anchor,
        _ => false,
    };
    for &statement in later {
        match source.statements[statement].kind {
            Kind::Instruction(_) => break,
            Kind::Label(next) if matches!(file.role(next), Role::End | Role::Marker(_)) => break,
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
                    && (file.uses(next).matter_at_run_time() || source.symbols[next].is_global) =>
            {
                break;
            }
            Kind::Label(_) if !is_anchor && statements.last().is_some_and(|&last| is_align(last)) => break,
            Kind::Directive(Directive::Pool) => break,
            Kind::Directive(Directive::Size) if !is_anchor && !statements.is_empty() => break,
            _ if file.emits(statement) || is_align(statement) => statements.push(statement),
            _ => {}
        }
    }
    // Padding at the end belongs to the next object.
    statements.truncate(statements.iter().rposition(|&statement| !is_align(statement)).map_or(0, |last| last + 1));
    Object { alignment, statements, rest: None }
}

/// A symbol's contents, if it is read-only data that holds no address, and no other file can refer to it.
pub fn constant<'p>(objects: &Objects<'p, '_>, symbol: SymbolId) -> Option<Constant<'p>> {
    let file = objects.file;
    let (label, found) = (file.label(symbol)?, &file.source.symbols[symbol]);
    let kind = file.source.section_of(label).kind;
    let is_read_only = kind == SectionKind::ReadOnly || kind == SectionKind::Code && file.names_data(symbol);
    if !is_read_only {
        return None;
    }
    let Object { alignment, statements, rest: None } = object(objects, label) else { return None };
    let bytes = contents(file, &statements)?;
    let is_mergeable = file.source.section_of(label).is_mergeable || spells(&found.name, &bytes);
    let name = (!is_mergeable).then_some(&*found.name);
    (!bytes.is_empty() && (!found.is_global || spells(&found.name, &bytes))).then_some(Constant {
        name,
        bytes,
        alignment,
    })
}

/// The bytes of these data directives. `None` if they hold an address, or more than [`MAX_CONSTANT_BYTES`].
pub fn contents(file: &File, statements: &[StatementId]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for &statement in statements {
        for datum in file.source.data(statement)? {
            match datum {
                Datum::Integer { bytes: size, value } => bytes.extend(&value.as_number()?.to_le_bytes()[..size.into()]),
                Datum::Bytes(more) => bytes.extend(more),
                Datum::Fill { count, byte } => {
                    bytes.extend(std::iter::repeat_n(byte, count.min(MAX_CONSTANT_BYTES as u64 + 1) as usize))
                }
            }
            if bytes.len() > MAX_CONSTANT_BYTES {
                return None;
            }
        }
    }
    Some(bytes)
}

/// Whether a name spells out these contents, as `__real@3ff0000000000000` does. COFF's constant pools have such names, and
/// are global so that linkers merge them.
fn spells(name: &[u8], bytes: &[u8]) -> bool {
    let digits =
        [b"__real@".as_slice(), b"__xmm@", b"__ymm@", b"__zmm@"].into_iter().find_map(|it| name.strip_prefix(it));
    digits.is_some_and(|digits| {
        digits == bytes.iter().rev().map(|byte| format!("{byte:02x}")).collect::<String>().as_bytes()
    })
}
