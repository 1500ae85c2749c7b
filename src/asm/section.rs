//! Sections, and the directives that switch between them.

use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use crate::Format;
use crate::arena::{Arena, id};

id!(SectionId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    Code,
    ReadOnly,
    Writable,
    /// Debug information, notes and unwind tables: what the code does not read.
    Metadata,
    /// What follows `.seh_handlerdata`, which belongs to the unwind directives around it.
    Handler,
}

#[derive(Clone, Debug)]
pub struct Section<'a> {
    pub kind: SectionKind,
    /// The arguments of a `.section` that switches to it. Empty for `.text`.
    pub arguments: &'a [u8],
}

impl Section<'_> {
    pub fn is_unwind_table(&self) -> bool {
        let names = [&b".eh_frame"[..], b".debug_frame", b"__TEXT,__eh_frame", b".xdata", b".pdata"];
        names.iter().any(|name| self.arguments.starts_with(name))
    }
}

/// What tells sections apart: name, group or unique id, and subsection.
type Key<'a> = (&'a [u8], &'a [u8], &'a [u8]);

pub(super) struct Sections<'a> {
    pub all: Arena<SectionId, Section<'a>>,
    keys: Arena<SectionId, Key<'a>>,
    by_key: FxHashMap<Key<'a>, SectionId>,
    pub current: SectionId,
    previous: SectionId,
    stack: Vec<(SectionId, SectionId)>,
}

fn kind(format: Format, name: &[u8], flags: &[u8]) -> SectionKind {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix.as_bytes()));
    let has = |flag: u8| format != Format::MachO && flags.contains(&flag);
    let is_pure_code = format == Format::MachO && memchr::memmem::find(flags, b"pure_instructions").is_some();
    if has(b'x') || is_pure_code || flags.is_empty() && starts(&[".text", ".ltext"]) {
        SectionKind::Code
    } else if starts(&[
        ".debug",
        ".note",
        ".eh_frame",
        ".gcc_except_table",
        ".xdata",
        ".pdata",
        ".drectve",
        ".comment",
        ".stack_sizes",
    ]) || starts(&["__DWARF", "__LD,", "__TEXT,__eh_frame", "__TEXT,__gcc_except_tab"])
    {
        SectionKind::Metadata
    } else if starts(&[
        ".rodata",
        ".lrodata",
        ".rdata",
        ".data.rel.ro",
        ".ldata.rel.ro",
        "__TEXT",
        "__DATA,__const",
        ".const",
        ".cstring",
        ".literal",
    ]) || format == Format::Elf && has(b'a') && !has(b'w')
    {
        SectionKind::ReadOnly
    } else {
        SectionKind::Writable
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
        sections.switch((b".text", b"", b""), Section { kind: SectionKind::Code, arguments: b"" });
        sections
    }

    fn switch(&mut self, key: Key<'a>, section: Section<'a>) {
        self.previous = self.current;
        self.current = *self.by_key.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.all.push(section)
        });
    }

    /// Follows the section directive `directive`, whose arguments come next.
    pub fn follow(&mut self, directive: &[u8], written: &'a [u8], cursor: &mut Cursor<'a, '_>) {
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
            b".seh_handlerdata" => {
                self.switch((written, b"", b""), Section { kind: SectionKind::Handler, arguments: b"" })
            }
            b".text" => self.switch((b".text", b"", subsection), Section { kind: SectionKind::Code, arguments: b"" }),
            b".section" | b".pushsection" => {
                if directive == b".pushsection" {
                    self.stack.push((self.current, self.previous));
                }
                let unquoted =
                    field(0).strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\"")).unwrap_or(field(0));
                let (name, flags, group) = match format {
                    Format::MachO if (field(0), field(1)) == (b"__TEXT", b"__text") => {
                        (&b".text"[..], &b""[..], &b""[..])
                    }
                    Format::MachO => (text(start, fields[1].1), field(3), &b""[..]),
                    Format::Elf => (unquoted, field(1), text(fields[3].0, end)),
                    Format::Coff => (unquoted, field(1), text(fields[2].0, end)),
                };
                self.switch(
                    (name, group, b""),
                    Section { kind: kind(format, name, flags), arguments: text(start, end) },
                );
            }
            _ => self
                .switch((written, b"", subsection), Section { kind: kind(format, directive, b""), arguments: written }),
        }
    }
}
