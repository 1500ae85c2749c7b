//! Makes one small change to assembly text.

use fastrand::Rng;
use regex_lite::Regex;
use testkit::target::Arch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mutation {
    Condition,
    Register,
    Width,
    Immediate,
    Hole,
    Exit,
    Marker,
    TableEntry,
    Delete,
    Reorder,
    /// Only the split layout has these.
    Formula,
}

impl Mutation {
    pub const ALL: [Mutation; 11] = {
        use Mutation::*;
        [Condition, Register, Width, Immediate, Hole, Exit, Marker, TableEntry, Delete, Reorder, Formula]
    };
}

/// The names of some x86 registers at each width.
const X86_REGISTERS: [[&str; 4]; 12] = [
    ["al", "ax", "eax", "rax"],
    ["cl", "cx", "ecx", "rcx"],
    ["dl", "dx", "edx", "rdx"],
    ["bl", "bx", "ebx", "rbx"],
    ["sil", "si", "esi", "rsi"],
    ["dil", "di", "edi", "rdi"],
    ["r8b", "r8w", "r8d", "r8"],
    ["r9b", "r9w", "r9d", "r9"],
    ["r12b", "r12w", "r12d", "r12"],
    ["r13b", "r13w", "r13d", "r13"],
    ["r14b", "r14w", "r14d", "r14"],
    ["r15b", "r15w", "r15d", "r15"],
];

const INSTRUCTION: &str = r"(?m)^\t[a-z{].*\n";

/// The places in one text where each kind of change can be made.
pub struct Mutator<'t> {
    arch: Arch,
    text: &'t str,
    sites: Vec<(Mutation, Vec<regex_lite::Match<'t>>)>,
}

fn pick<'w>(rng: &mut Rng, words: &'w str) -> &'w str {
    rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

/// Patterns whose last group is what a mutation replaces.
fn patterns(mutation: Mutation, arch: Arch) -> &'static [&'static str] {
    match (mutation, arch == Arch::AArch64) {
        (Mutation::Condition, false) => &[r"\b(?:j|set|cmov)(n?[eops]|[abgl]e?)[wlq]?\s"],
        (Mutation::Condition, true) => {
            &[r"(?m)(?:\tb\.?|, )(eq|ne|h[si]|l[oste]|g[te]|mi|pl|v[sc]|c[sc])\b", r"\t[ct]b(n?z)"]
        }
        (Mutation::Register, false) => &[r"%(\w+)"],
        (Mutation::Register, true) => &[r"[\t \[][wxsdqv](\d+)\b"],
        (Mutation::Width, _) | (Mutation::Delete, _) => &[INSTRUCTION],
        (Mutation::Immediate, _) => &[
            r"(?m)^\t[a-z].*?[$#](-?\w+)",
            r"(?m)^\t[a-z].*?[\t ](-?\d+)[(\]\n]",
            r"\t\.(?:quad|long|word|xword|byte)\t(-?\d\w*)",
        ],
        (Mutation::Hole, _) => &[r"(?m)^\t[a-z].*(_JIT_OP[A-Z]+[0-9_]*)"],
        (Mutation::Exit, _) => &[r"(?m)^\t[a-z{].*?((?:\.L)?_JIT_(?:CONTINUE|JUMP_TARGET|ERROR_TARGET))"],
        (Mutation::Marker, _) => &[r"(?m)^CUSTOM_AARCH64_\w+:"],
        (Mutation::TableEntry, _) => &[r"\t\.(?:quad|long|word|xword|hword|byte|2byte)\t\(?(\.L(?:BB\d+_)?\d+)"],
        (Mutation::Formula, _) => &[
            r"(?m)^CUSTOM_(?:FOLD|ASSUME)_\S*\.m?(\d+)_JIT_FORMULA",
            r"(?m)^CUSTOM_(?:FOLD|ASSUME)_\S*?\.m?(\d+)\.",
            r"(?m)^CUSTOM_FOLD_[A-Za-z0-9]+_(\d+)",
            r"(?m)^CUSTOM_FOLD_([A-Za-z0-9]+)",
            r"(?m)^CUSTOM_(?:FOLD|ASSUME)_.*\n",
        ],
        (Mutation::Reorder, _) => &[r"(?m)^\t[a-z].*\n\t[a-z].*\n"],
    }
}

impl<'t> Mutator<'t> {
    pub fn new(arch: Arch, text: &'t str) -> Self {
        let sites = Mutation::ALL.map(|mutation| {
            let mut sites = Vec::new();
            for pattern in patterns(mutation, arch) {
                let regex = Regex::new(pattern).unwrap();
                sites.extend(regex.captures_iter(text).filter_map(|groups| groups.get(groups.len() - 1)));
            }
            (mutation, sites)
        });
        Mutator { arch, text, sites: sites.into_iter().filter(|(_, sites)| !sites.is_empty()).collect() }
    }

    /// A changed text, unless there is nothing to change. It may not assemble, and may do just what the original does.
    pub fn mutant(&self, rng: &mut Rng) -> Option<(Mutation, String)> {
        let (mutation, sites) = rng.choice(&self.sites)?;
        let site = rng.choice(sites).unwrap();
        let (old, is_arm) = (site.as_str(), self.arch == Arch::AArch64);
        let new = match mutation {
            Mutation::Condition if old.ends_with('z') => if old == "z" { "nz" } else { "z" }.into(),
            Mutation::Condition if is_arm => pick(rng, "eq ne hs lo hi ls ge lt gt le mi pl vs vc").into(),
            Mutation::Condition => pick(rng, "e ne b ae be a l ge le g s ns o no p np").into(),
            Mutation::Register if is_arm => pick(rng, "0 1 2 3 8 9 10 19 20 21 22").into(),
            Mutation::Register => match x86_width(old) {
                Some((_, width)) => X86_REGISTERS[rng.usize(..self.arch.word_size() * 3 / 2)][width].into(),
                None => format!("xmm{}", rng.u8(..4)),
            },
            Mutation::Width if is_arm => resized_arm(rng, old),
            Mutation::Width => resized_x86(rng, old),
            Mutation::Immediate => {
                let parsed = old.strip_prefix("0x").map_or(old.parse(), |digits| i128::from_str_radix(digits, 16));
                let number = parsed.unwrap_or(0) as i64;
                let choices = [1, -1, 8, -8, number, number / -2, number.wrapping_mul(-2)];
                number.wrapping_add(rng.choice(choices).unwrap()).to_string()
            }
            Mutation::Hole => pick(rng, "_JIT_OPARG _JIT_OPARG_16 _JIT_OPERAND0 _JIT_OPERAND0_32 _JIT_OPERAND1").into(),
            Mutation::Exit => pick(rng, "_JIT_CONTINUE _JIT_JUMP_TARGET _JIT_ERROR_TARGET").into(),
            Mutation::Marker => {
                let swaps = [("JUMP", "ERROR"), ("OPARG", "OPERAND0"), ("OPERAND0", "OPERAND1"), ("16a", "16b")];
                let changed = swaps.iter().flat_map(|&(a, b)| [old.replace(a, b), old.replace(b, a)]);
                rng.choice(changed.filter(|new| new != old).chain([String::new()]).collect::<Vec<_>>()).unwrap()
            }
            Mutation::TableEntry => rng.choice(sites).unwrap().as_str().into(),
            Mutation::Formula => match old.parse::<u64>() {
                Ok(number) => rng.choice([number + 1, number / 2, number << 1, number ^ 8]).unwrap().to_string(),
                Err(_) if old.ends_with('\n') => String::new(),
                Err(_) if is_arm => pick(rng, "Unsigned12 Unsigned12By4 Unsigned12By8 Move0Top").into(),
                Err(_) => pick(rng, "Abs8 Abs16 Abs32 Signed32 Low32").into(),
            },
            Mutation::Delete => String::new(),
            Mutation::Reorder => old.split_inclusive('\n').rev().collect(),
        };
        Some((*mutation, [&self.text[..site.start()], &new, &self.text[site.end()..]].concat()))
    }
}

fn x86_width(name: &str) -> Option<(usize, usize)> {
    (0..).zip(X86_REGISTERS).find_map(|(row, names)| Some((row, names.iter().position(|&known| known == name)?)))
}

/// Changes a suffix of the mnemonic, and the register operands that had its width.
fn resized_x86(rng: &mut Rng, line: &str) -> String {
    let (mnemonic, operands) = line.trim().split_once('\t').unwrap_or((line.trim(), ""));
    let (stem, suffix) = mnemonic.split_at(mnemonic.len() - 1);
    let old = "bwlq".find(suffix).or_else(|| Some(x86_width(operands.strip_prefix('%')?.split(',').next()?)?.1));
    let new = rng.usize(..4);
    let resize = |operand: &str| match operand.strip_prefix('%').and_then(x86_width) {
        Some((row, width)) if Some(width) == old => format!("%{}", X86_REGISTERS[row][new]),
        _ => operand.to_owned(),
    };
    let operands: Vec<_> = operands.split('#').next().unwrap().trim().split(", ").map(resize).collect();
    let suffix = match suffix {
        "b" | "w" | "l" | "q" => &"bwlq"[new..=new],
        "d" if stem.ends_with('s') => "s",
        _ => suffix,
    };
    format!("\t{stem}{suffix}\t{}\n", operands.join(", "))
}

/// Changes the size of an access, or of one or all of the register operands.
fn resized_arm(rng: &mut Rng, line: &str) -> String {
    let swaps = [("x", "w"), ("w", "x"), ("d", "s"), ("s", "d"), ("q", "d")];
    let registers = swaps.iter().flat_map(|(old, new)| {
        let resize = |start: &str| {
            (0..10).fold(line.to_owned(), |line, digit| {
                start.chars().fold(line, |line, start| {
                    line.replace(&format!("{start}{old}{digit}"), &format!("{start}{new}{digit}"))
                })
            })
        };
        [resize("\t "), resize("\t"), resize(" ")]
    });
    let accesses =
        [("r\tw", "rh\tw"), ("r\tx", "rb\tw"), ("rb\t", "rh\t"), ("rh\t", "rb\t"), ("rsw", "rsh"), ("xtw", "xth")];
    let changed = registers.chain(accesses.map(|(old, new)| line.replace(old, new)));
    rng.choice(changed.filter(|new| new != line).collect::<Vec<_>>()).unwrap_or_else(|| line.to_owned())
}
