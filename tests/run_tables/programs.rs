//! Programs of the stencils in stencils.c, and their results.
//!
//! A program is steps with `;` between. `1:` binds a label. `3 * add i32=5` appends a stencil three times, with a hole
//! of that type and value. An argument `@1` is a label. A program starts at label 0, with `x` zero.
//! `each 1 2; add i32=v; end` appends the steps between for each of those bits as `v`.

use testkit::target::Arch;

pub struct Case {
    pub text: String,
    pub result: u64,
    /// Whether its hot code must be shorter than the previous case's.
    pub is_shorter: bool,
}

pub enum Step<'a> {
    Bind(&'a str),
    Each(Vec<&'a str>),
    End,
    Append { times: &'a str, stencil: &'a str, arguments: Vec<&'a str> },
}

impl Case {
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        self.text.split(';').map(|step| match step.split_whitespace().collect::<Vec<_>>()[..] {
            [label] if label.ends_with(':') => Step::Bind(label.trim_end_matches(':')),
            ["each", ref values @ ..] => Step::Each(values.to_vec()),
            ["end"] => Step::End,
            [times, "*", stencil, ref arguments @ ..] => Step::Append { times, stencil, arguments: arguments.to_vec() },
            [stencil, ref arguments @ ..] => Step::Append { times: "1", stencil, arguments: arguments.to_vec() },
            [] => panic!("an empty step"),
        })
    }
}

/// The argument in C and in Rust, each after a comma.
pub fn argument(text: &str) -> (String, String) {
    let Some((kind, value)) = text.split_once('=') else {
        return (format!(", labels[{}]", &text[1..]), format!(", labels[{}]", &text[1..]));
    };
    let width = kind[1..].parse().unwrap_or(64);
    let (in_c, in_rust) = match value.parse::<i128>().map(|bits| bits as u64 & u64::MAX >> (64 - width)) {
        Ok(bits) => (format!("{bits}u"), format!("{bits}_u{width}")),
        Err(_) => ("v".to_owned(), if width == 64 { "v".to_owned() } else { format!("v as u{width}") }),
    };
    let (c, rust) = match &kind[..1] {
        "u" => (in_c, in_rust),
        "i" => (format!("(int{width}_t){in_c}"), format!("u{width}::cast_signed({in_rust})")),
        "f" => {
            let float = if width == 32 { "float" } else { "double" };
            (format!("BITS({float}, uint{width}_t, {in_c})"), format!("{kind}::from_bits({in_rust})"))
        }
        _ => (format!("(void *)(uintptr_t){in_c}"), format!("std::ptr::without_provenance({in_rust} as usize)")),
    };
    (format!(", {c}"), format!(", {rust}"))
}

pub fn case(text: &str, result: u64) -> Case {
    Case { text: format!("enter @0; 0:; {text}; done"), result, is_shorter: false }
}

pub fn shorter(text: &str, result: u64) -> Case {
    Case { is_shorter: true, ..case(text, result) }
}

/// A type of hole.
#[derive(Clone, Copy)]
pub struct Hole {
    pub kind: &'static str,
    width: u32,
}

impl Hole {
    pub fn all(arch: Arch) -> [Hole; 11] {
        ["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f32", "f64", "ptr"]
            .map(|kind| Hole { kind, width: kind[1..].parse().unwrap_or(8 * arch.word_size() as u32) })
    }

    pub fn ones(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    pub fn widen(self, bits: u64) -> u64 {
        if self.kind.starts_with('i') && bits > self.ones() >> 1 { bits | !self.ones() } else { bits }
    }
}

fn holes(arch: Arch) -> Vec<Case> {
    let mut cases = Vec::new();
    for hole in Hole::all(arch) {
        let (kind, ones, top, widen) = (hole.kind, hole.ones(), 1 << (hole.width - 1), |bits| hole.widen(bits));
        for a in [0, 1, ones, top, top - 1, 0x0123_4567_89ab_cdef & ones] {
            cases.push(case(&format!("load_{kind} {kind}={a}"), widen(a)));
            for b in [a, a ^ top] {
                let facts = [a == 0, a == b, a % 2 == 1, widen(a) >> 63 == 1];
                let facts = facts.iter().rev().fold(0, |bits, &fact| bits << 1 | u64::from(fact));
                cases.push(case(&format!("facts_{kind} {kind}={a} {kind}={b}"), facts));
            }
        }
    }
    cases
}

/// For the stencils that both C and Rust have.
pub fn common(arch: Arch) -> Vec<Case> {
    let mut cases = holes(arch);
    cases.extend([
        case("add i32=5; add i32=-7", -2_i64 as u64),
        case("add i32=4; mix u8=1; mix u8=2", 41),
        case("add i32=4; host_word", 304),
        case("add i32=2; call @1; add i32=10; done; 1:; mix u8=0", 17),
        case("add i32=5; 1:; add i32=-1; jump_if_zero @2; jump @1; 2:; add i32=8", 8),
        // Each pair differs only in a label that keeps the jump.
        case("jump @1; 2:; 1:; add i32=3", 3),
        shorter("jump @1; 1:; add i32=3", 3),
        case("add i32=1; jump_if_small @1; 3:; jump @2; 1:; add i32=1; 2:; add i32=2", 4),
        shorter("add i32=1; jump_if_small @1; jump @2; 1:; add i32=1; 2:; add i32=2", 4),
        case("add i32=4; jump_if_small @1; jump @2; 1:; add i32=1; 2:; add i32=2", 6),
        case("choose @1 @2; 3:; 1:; add i32=1; 2:; add i32=2", 3),
        shorter("choose @1 @2; 1:; add i32=1; 2:; add i32=2", 3),
        case("add i32=10; choose @1 @2; 1:; add i32=1; 2:; add i32=2", 12),
        case("choose @2 @1; 3:; 1:; add i32=1; 2:; add i32=2", 2),
        shorter("choose @2 @1; 1:; add i32=1; 2:; add i32=2", 2),
        case("add i32=10; choose @2 @1; 1:; add i32=1; 2:; add i32=2", 13),
        // Beyond the reach of AArch64's conditional branches: forwards, backwards, and not taken.
        case("jump_if_zero @1; 140000 * add i32=1; 1:; add i32=7", 7),
        case("jump @2; 1:; add i32=6; done; 140000 * add i32=1; 2:; add i32=1; jump_if_odd @1", 7),
        case("add i32=1; 150000 * jump_if_zero @1; add i32=1; 1:; mix u8=1", 7),
        // And of its pooled loads, whose words come after all the code.
        case("load_u64 u64=81985529216486895; 280000 * add i32=1", 81_985_529_216_766_895),
        case("add i32=4; host_word; 280000 * add i32=1", 280_304),
    ]);
    cases
}

/// For the stencils with constants, tables and helpers.
pub fn with_data() -> Vec<Case> {
    let mut cases = vec![
        case("add i32=10; scale; scale", 3562),
        case("scale; vector", 4 << 32 | 3),
        case("add i32=1; letter; load_u8 u8=4; prime; prime", 12),
        case("add i32=3; letter", 'h' as u64),
        case("add i32=3; helper", 45),
        case("add i32=2; same_helper; same_helper", 103),
        case("add i32=2; helper; 140000 * add i32=1; same_helper; scale", 1255),
    ];
    let objects = [10, 11, 301, 5, 14].into_iter().zip(0..);
    cases.extend(objects.map(|(result, x)| case(&format!("load_u8 u8={x}; name_object; know_object"), result)));
    let results = [9, 128, 2, !3, 44, 25, 6, 63, 0x78, -11_i64 as u64, 0, 0x10b, 21, 6, 45, 15];
    cases.extend(results.into_iter().zip(0..).map(|(result, x)| {
        let after = if [2, 4, 14].contains(&x) { result } else { result.wrapping_add(1000) };
        case(&format!("add i32=99; dispatch @1; load_u8 u8={x}; dispatch @1; add i32=1000; 1:"), after)
    }));
    cases
}
