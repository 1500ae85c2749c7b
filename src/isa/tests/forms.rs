//! Expands the lists of instruction forms.
//!
//! `{a|b}` gives one form for each choice. A line that starts with letters and a colon is repeated for each letter,
//! which stands in for `?` and sets the width of the x86 registers `%A`, `%C`, `%D`, `%I` and `%N`. `1f` is a branch's
//! target.

use testkit::target::Arch;

const X86_REGISTERS: [(&str, [&str; 4]); 5] = [
    ("%A", ["%al", "%ax", "%eax", "%rax"]),
    ("%C", ["%cl", "%cx", "%ecx", "%rcx"]),
    ("%D", ["%dl", "%dx", "%edx", "%rdx"]),
    ("%I", ["%dil", "%di", "%edi", "%rdi"]),
    ("%N", ["%r8b", "%r8w", "%r8d", "%r8"]),
];

fn choices(pattern: &str) -> Vec<String> {
    let Some((head, rest)) = pattern.split_once('{') else { return vec![pattern.to_owned()] };
    let (options, tail) = rest.split_once('}').unwrap();
    options.split('|').flat_map(|option| choices(&format!("{head}{option}{tail}"))).collect()
}

fn widths(line: &str) -> Vec<String> {
    let Some((letters, pattern)) = line.split_once(": ") else { return vec![line.to_owned()] };
    let sized = letters.chars().map(|letter| {
        let width = "bwlq".find(letter).unwrap_or(0);
        let pattern = pattern.replace('?', &letter.to_string());
        X86_REGISTERS.iter().fold(pattern, |pattern, (name, sized)| pattern.replace(name, sized[width]))
    });
    sized.collect()
}

/// The form with 32-bit addresses, unless it needs a 64-bit processor.
fn on_i686(form: String) -> Option<String> {
    let narrow = |form: String, (wide, narrow)| form.replace(wide, narrow);
    let form = [("(%r", "(%e"), (",%r", ",%e")].into_iter().fold(form, narrow);
    let needs_64_bits = |word: &str| {
        let is_quad = word.ends_with('q') && !form.contains("%xmm") || word.starts_with("cvtsi") && word.ends_with('q');
        is_quad
            || word.starts_with("movabs")
            || ["cdqe", "cqto", "cqo", "jrcxz", "endbr64", "dil", "xmm9", "eip", "e8", "e12", "e13", "e14"]
                .contains(&word)
    };
    (!form.contains("%r") && !form.split(|letter: char| !letter.is_alphanumeric()).any(needs_64_bits)).then_some(form)
}

pub fn all(arch: Arch) -> Vec<String> {
    let list = if arch == Arch::AArch64 { include_str!("aarch64.txt") } else { include_str!("x86.txt") };
    let lines = list.lines().filter(|line| !line.starts_with('#'));
    let forms = lines.flat_map(widths).flat_map(|pattern| choices(&pattern));
    match arch {
        Arch::AArch64 => forms.collect(),
        // qemu 7.2 inverts the carry flag of `blsi`.
        Arch::I686 => forms.filter(|form| !form.starts_with("blsi")).filter_map(on_i686).collect(),
        Arch::X86_64 => forms
            .filter(|form| !["pushl", "popl", "leavel", "jcxz", "endbr32"].iter().any(|it| form.starts_with(it)))
            .collect(),
    }
}
