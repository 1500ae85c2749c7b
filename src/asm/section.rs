//! Sections, and the directives that switch between them.

use rustc_hash::FxHashMap;

use super::cursor::TextCursor;
use crate::Format;
use crate::support::arena::{Arena, id};

id!(SectionId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    Code,
    ReadOnly,
    Writable,
    /// Debug information, notes and unwind tables, none of which the code reads.
    Metadata,
    /// The data after `.seh_handlerdata`, which belongs to the unwind directives around it.
    Handler,
}

#[derive(Clone, Debug)]
pub struct Section<'a> {
    pub kind: SectionKind,
    /// Whether a linker may merge equal objects in this section, so that code cannot rely on their addresses.
    pub is_mergeable: bool,
    /// The arguments of a `.section` directive that switches to this section. Empty for `.text`. For a shorthand such
    /// as `.data`, the directive's name.
    pub arguments: &'a [u8],
}

impl<'a> Section<'a> {
    fn new(kind: SectionKind, arguments: &'a [u8]) -> Self {
        Section { kind, is_mergeable: false, arguments }
    }

    pub fn is_unwind_table(&self) -> bool {
        let names = [&b".eh_frame"[..], b".debug_frame", b"__TEXT,__eh_frame", b".xdata", b".pdata"];
        names.iter().any(|name| self.arguments.starts_with(name))
    }
}

/// A section's identity: its name, its group or unique id, and its subsection.
type Key<'a> = (&'a [u8], &'a [u8], &'a [u8]);

pub(super) struct Sections<'a> {
    pub all: Arena<SectionId, Section<'a>>,
    keys: Arena<SectionId, Key<'a>>,
    by_key: FxHashMap<Key<'a>, SectionId>,
    pub current: SectionId,
    previous: SectionId,
    stack: Vec<(SectionId, SectionId)>,
}

/// Whether `name` is one of `names`, or has a suffix that makes linkers merge it into one, as `.text.hot` has.
fn is_named(format: Format, name: &[u8], names: &[&str]) -> bool {
    let separator = if format == Format::Coff { b'$' } else { b'.' };
    let mut rests = names.iter().filter_map(|known| name.strip_prefix(known.as_bytes()));
    rests.any(|rest| rest.first().is_none_or(|&next| next == separator))
}

/// Classifies an ELF section by its flags. The name matters only where it does to assemblers and linkers: when no flags
/// are given, for unwind tables and notes, and for data that is read-only after relocation.
fn elf_kind(name: &[u8], flags: &[u8]) -> SectionKind {
    let named = |names| is_named(Format::Elf, name, names);
    let flags = match flags {
        b"" if named(&[".text", ".ltext", ".init", ".fini"]) => b"ax",
        b"" if named(&[".rodata", ".lrodata", ".rodata1"]) => &b"a"[..],
        b"" if name.starts_with(b".debug_") || named(&[".note", ".comment", ".stack_sizes"]) => b"",
        b"" => b"aw",
        flags => flags,
    };
    if flags.contains(&b'x') {
        SectionKind::Code
    } else if !flags.contains(&b'a') || named(&[".eh_frame", ".gcc_except_table", ".note"]) {
        SectionKind::Metadata
    } else if !flags.contains(&b'w') || named(&[".data.rel.ro", ".ldata.rel.ro"]) {
        SectionKind::ReadOnly
    } else {
        SectionKind::Writable
    }
}

fn coff_kind(name: &[u8], flags: &[u8]) -> SectionKind {
    let named = |names| is_named(Format::Coff, name, names);
    let has = |letters: &[u8]| flags.iter().any(|flag| letters.contains(flag));
    if has(b"x") || flags.is_empty() && named(&[".text"]) {
        SectionKind::Code
    } else if name.starts_with(b".debug") || named(&[".xdata", ".pdata", ".drectve", ".eh_frame", ".gcc_except_table"])
    {
        SectionKind::Metadata
    } else if has(b"r") && !has(b"wbs") || flags.is_empty() && named(&[".rdata"]) {
        SectionKind::ReadOnly
    } else {
        SectionKind::Writable
    }
}

/// Classifies a Mach-O section, which has the protection of its segment. The exception is `__DATA,__const`, which
/// linkers move to a read-only segment.
fn mach_o_kind(segment: &[u8], section: &[u8], attributes: &[u8]) -> SectionKind {
    match (segment, section) {
        _ if memchr::memmem::find(attributes, b"pure_instructions").is_some() => SectionKind::Code,
        (b"__DWARF" | b"__LD", _) | (b"__TEXT", b"__eh_frame" | b"__gcc_except_tab") => SectionKind::Metadata,
        (b"__TEXT" | b"__DATA_CONST", _) | (b"__DATA", b"__const") => SectionKind::ReadOnly,
        _ => SectionKind::Writable,
    }
}

impl<'a> Sections<'a> {
    pub fn new() -> Self {
        let first = SectionId::default();
        let mut sections = Sections {
            all: Arena::default(),
            keys: Arena::default(),
            by_key: FxHashMap::default(),
            current: first,
            previous: first,
            stack: Vec::new(),
        };
        sections.switch((b".text", b"", b""), Section::new(SectionKind::Code, b""));
        sections
    }

    fn switch(&mut self, key: Key<'a>, section: Section<'a>) {
        self.previous = self.current;
        self.current = *self.by_key.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.all.push(section)
        });
    }

    /// Applies a section directive, whose arguments are next at `cursor`. `directive` is its name in lower case, and
    /// `written` is its name as the text spells it.
    pub fn follow(&mut self, directive: &[u8], written: &'a [u8], cursor: &mut TextCursor<'a, '_>) {
        let format = cursor.target.format;
        cursor.peek();
        let start = cursor.position;
        let mut fields = [(start, start); 4];
        for field in &mut fields {
            cursor.peek();
            field.0 = cursor.position;
            cursor.skip_operand(false);
            field.1 = cursor.position;
            cursor.eat(b',');
        }
        cursor.skip_rest(false);
        let end = cursor.position;
        let text = |start: usize, end: usize| cursor.text[start..end].trim_ascii();
        let field = |index: usize| text(fields[index].0, fields[index].1);
        let subsection = if field(0) == b"0" { b"" } else { field(0) };
        match directive {
            b".previous" => std::mem::swap(&mut self.current, &mut self.previous),
            b".popsection" => (self.current, self.previous) = self.stack.pop().unwrap_or((self.current, self.previous)),
            b".subsection" => {
                let (name, group, _) = self.keys[self.current];
                self.switch((name, group, subsection), self.all[self.current].clone());
            }
            b".seh_handlerdata" => self.switch((written, b"", b""), Section::new(SectionKind::Handler, b"")),
            b".text" => self.switch((b".text", b"", subsection), Section::new(SectionKind::Code, b"")),
            b".section" | b".pushsection" => {
                if directive == b".pushsection" {
                    self.stack.push((self.current, self.previous));
                }
                let unquoted =
                    field(0).strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\"")).unwrap_or(field(0));
                let (name, group, kind) = match format {
                    Format::MachO if (field(0), field(1)) == (b"__TEXT", b"__text") => {
                        (&b".text"[..], &b""[..], SectionKind::Code)
                    }
                    Format::MachO => (field(0), field(1), mach_o_kind(field(0), field(1), field(3))),
                    Format::Elf => (unquoted, text(fields[3].0, end), elf_kind(unquoted, field(1))),
                    Format::Coff => (unquoted, text(fields[2].0, end), coff_kind(unquoted, field(1))),
                };
                let is_mergeable = match format {
                    Format::MachO => field(2).ends_with(b"_literals"),
                    Format::Elf => field(1).contains(&b'M'),
                    // COFF gives a mergeable object a global name that spells its contents, so no flag says it.
                    Format::Coff => false,
                };
                self.switch((name, group, b""), Section { kind, is_mergeable, arguments: text(start, end) });
            }
            _ => {
                let is_writable = matches!(directive, b".data" | b".bss");
                let kind = if is_writable { SectionKind::Writable } else { SectionKind::ReadOnly };
                let is_mergeable = directive == b".cstring" || directive.starts_with(b".literal");
                self.switch((written, b"", subsection), Section { kind, is_mergeable, arguments: written })
            }
        }
    }
}
