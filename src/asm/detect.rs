//! Detects the target from the text. This comes before parsing, since the target decides what starts a comment.

use std::ops::Range;

use super::cursor::is_name_byte;
use super::{RegisterFile, arm, att};
use crate::support::word::Word;
use crate::{Arch, Error, Format, Problem, Target};

/// The start of the comments that label the parts of our own output.
pub const BANNER_PREFIX: &[u8] = b"# JIT: ";

/// A fact about the target, and the byte range of the line that shows it.
type Clue<T> = Option<(T, Range<usize>)>;

#[derive(Default)]
struct Clues {
    format: Clue<Format>,
    arch: Clue<Arch>,
    /// An instruction that both x86-64 and i686 have.
    x86: Clue<()>,
    /// The architecture whose compilers start a comment as this file does.
    comment_style: Option<Arch>,
    /// For COFF: x86-64 or i686, as the prefix of local labels or the value of `@feat.00` suggests.
    coff_x86: Option<Arch>,
    has_instruction: bool,
    /// Whether the file has a `jmp`, `call`, `ret`, `ud2` or `int3`.
    has_control_transfer: bool,
    has_banner: bool,
}

/// Returns `given` unless the text contradicts it. Without `given`, returns the target that the text shows.
pub(super) fn target(text: &[u8], given: Option<Target>) -> Result<Target, Error> {
    let clues = Clues::gather(text)?;
    if let Some(given) = given {
        let other_arch = match (clues.arch, clues.x86) {
            (Some((arch, line)), _) => (arch != given.arch).then(|| (arch.to_string(), line)),
            (None, Some(((), line))) if given.arch == Arch::AArch64 => Some(("x86".to_owned(), line)),
            (None, _) => None,
        };
        let other_format =
            clues.format.filter(|(format, _)| *format != given.format).map(|(format, line)| (format.to_string(), line));
        return match other_arch.or(other_format) {
            Some((found, line)) => Err(Error::at(Problem::TargetContradicted { given, found }, text, line)),
            None => Ok(given),
        };
    }
    let unclear = || Error::new(if text.contains(&0) { Problem::NotText } else { Problem::TargetUnclear });
    let (format, _) = clues.format.ok_or_else(unclear)?;
    // Other architectures have `jne` and `#` comments too, so these weak clues need support. Our own output may have no
    // other instruction, but it has banners.
    let is_plausible = clues.has_control_transfer || !clues.has_instruction || clues.has_banner;
    let likely = if is_plausible { clues.x86.map(|_| Arch::X86_64).or(clues.comment_style) } else { None };
    let arch = match (clues.arch, likely) {
        (Some((arch, _)), _) => Some(arch),
        (None, Some(Arch::X86_64)) if format == Format::Coff => clues.coff_x86,
        // Code that shows no 32-bit address or stack operation reads the same as x86-64.
        (None, arch) => arch,
    };
    Ok(Target { arch: arch.ok_or_else(unclear)?, format })
}

fn split_name(text: &[u8]) -> (&[u8], &[u8]) {
    let (name, rest) = text.split_at(text.iter().take_while(|&&byte| is_name_byte(byte)).count());
    (name, rest.trim_ascii_start())
}

fn format(directive: &[u8], arguments: &[u8]) -> Option<Format> {
    match directive {
        b".def" | b".seh_proc" | b".secrel32" => Some(Format::Coff),
        b".build_version" | b".macosx_version_min" | b".subsections_via_symbols" | b".loh" | b".private_extern" => {
            Some(Format::MachO)
        }
        b".size" | b".hidden" => Some(Format::Elf),
        b".type" if !arguments.first()?.is_ascii_digit() => Some(Format::Elf),
        b".section" if arguments.starts_with(b"__TEXT") => Some(Format::MachO),
        b".section" if arguments.ends_with(b"progbits") => Some(Format::Elf),
        _ => None,
    }
}

impl Clues {
    fn gather(text: &[u8]) -> Result<Clues, Error> {
        let mut clues = Clues::default();
        let (mut start, mut end) = (0, 0);
        while start < text.len() && (clues.format.is_none() || clues.arch.is_none()) {
            // After a block comment, the line may go on.
            if start >= end {
                end = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |length| start + length);
            }
            let line = &text[start..end];
            let indent = line.len() - line.trim_ascii_start().len();
            let range = start + indent..start + indent + line.trim_ascii().len();
            start += line.len() + 1;
            if line[indent..].starts_with(b".intel_syntax") {
                return Err(Error::at(Problem::IntelSyntax, text, range));
            }
            clues.read(&text[range.clone()], range.clone());
            if let Some(open) = memchr::memchr(b'/', line).filter(|&slash| line[slash..].starts_with(b"/*"))
                && !line[..open].iter().any(|byte| b"\"#;".contains(byte))
            {
                let inside = range.start - indent + open + 2;
                start = memchr::memmem::find(&text[inside..], b"*/").map_or(text.len(), |length| inside + length + 2);
            }
        }
        Ok(clues)
    }

    fn read(&mut self, line: &[u8], range: Range<usize>) {
        if let Some([.., flags]) = line.strip_prefix(b"@feat.00 =").or(line.strip_prefix(b".set @feat.00,")) {
            // The lowest bit means SafeSEH, which only 32-bit code has.
            self.coff_x86.get_or_insert(if flags % 2 == 1 { Arch::I686 } else { Arch::X86_64 });
        }
        self.has_banner |= line.starts_with(BANNER_PREFIX);
        let (mut name, mut rest) = split_name(line);
        while let [b':', after @ ..] = rest {
            match name {
                [b'.', b'L', ..] => self.coff_x86 = Some(Arch::X86_64),
                [b'L', ..] => self.coff_x86 = Some(Arch::I686),
                _ => {}
            }
            (name, rest) = split_name(after.trim_ascii_start());
        }
        match (name, rest) {
            ([], [b'#', ..]) => self.comment_style = self.comment_style.or(Some(Arch::X86_64)),
            ([], [b';', ..] | [b'/', b'/', ..]) => self.comment_style = Some(Arch::AArch64),
            ([b'.', ..], _) if self.format.is_none() => self.format = format(name, rest).map(|format| (format, range)),
            ([first, ..], _) if first.is_ascii_alphabetic() && self.arch.is_none() && !rest.starts_with(b"=") => {
                self.read_instruction(&Word::new(name), rest, range);
            }
            _ => {}
        }
    }

    fn read_instruction(&mut self, mnemonic: &[u8], rest: &[u8], range: Range<usize>) {
        let operands = &rest[..rest.iter().position(|byte| b"#;/\"".contains(byte)).unwrap_or(rest.len())];
        let mut x86_registers = operands
            .split(|&byte| byte == b'%')
            .skip(1)
            .filter_map(|text| att::register(&Word::new(split_name(text).0)));
        self.has_instruction = true;
        let later = rest.split(|&byte| byte == b';').skip(1).map(|text| split_name(text.trim_ascii_start()).0);
        self.has_control_transfer |=
            later.chain([mnemonic]).any(|it| matches!(it, b"jmp" | b"call" | b"ret" | b"ud2" | b"int3"));
        let is_x86 =
            matches!(mnemonic, [b'j', ..] | b"call" | b"ud2" | b"int3") || x86_registers.clone().next().is_some();
        let arch = match mnemonic {
            b"retq" | b"callq" | b"jmpq" | b"endbr64" => Arch::X86_64,
            b"retl" | b"calll" | b"jmpl" | b"pushl" | b"popl" | b"endbr32" => Arch::I686,
            _ if x86_registers.any(|it| it.number >= 8 || it.bytes == 8 || it.file == RegisterFile::Pc) => Arch::X86_64,
            _ if operands.windows(3).any(|window| window == b"(%e") && !mnemonic.starts_with(b"lea") => Arch::I686,
            _ if is_x86 => {
                self.x86.get_or_insert(((), range));
                return;
            }
            b"b" | b"bl" | b"brk" | b"hint" | b"bti" | [b'b', b'.', ..] => Arch::AArch64,
            _ if arm::register(&Word::new(split_name(operands).0)).is_some() && operands.contains(&b',') => {
                Arch::AArch64
            }
            _ => return,
        };
        self.arch = Some((arch, range));
    }
}
