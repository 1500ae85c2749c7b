//! Holds the classification against clang: functions of random types copy their arguments out, and their results in.

use std::fmt::Write;

use fastrand::Rng;
use testkit::compile::{Build, Compiler};

use super::declaration::{CType, SCALARS};
use super::tests::{RESULT, World};
use crate::abi::call::Returned;
use crate::compare::ir::Environment;
use crate::value::opcode::Type;
use crate::{Arch, Names, Options, Signature, Target};

/// Where the functions store their arguments' scalars, load their results', and find structs that come by reference.
const SINK: u64 = 0x1000;
const SOURCE: u64 = 0x2000;
const REFERENCES: u64 = 0x10_0000;

fn random_type(rng: &mut Rng, depth: u32) -> String {
    let scalar = |rng: &mut Rng| rng.choice(SCALARS).unwrap().0.to_owned();
    match rng.u8(..8) {
        0..3 if depth < 2 => {
            let fields = Vec::from_iter((0..rng.u8(1..4)).map(|_| random_type(rng, depth + 1)));
            format!("{{{}}}", fields.join(","))
        }
        3 if depth == 0 => format!("{{{}[{}]}}", scalar(rng), rng.u8(1..6)),
        4 if depth > 0 => format!("{}[{}]", scalar(rng), rng.u8(1..4)),
        _ => scalar(rng),
    }
}

fn declaration(ty: &CType, name: &str) -> String {
    match ty {
        CType::Integer(bytes) => format!("__INT{}_TYPE__ {name}", 8 * bytes),
        CType::Float(bytes) => format!("{} {name}", if *bytes == 4 { "float" } else { "double" }),
        CType::Bool => format!("_Bool {name}"),
        CType::Pointer => format!("void *{name}"),
        CType::Array(element, length) => declaration(element, &format!("{name}[{length}]")),
        CType::Struct(fields) => {
            let fields = fields.iter().enumerate().map(|(index, field)| declaration(field, &format!("f{index}")) + ";");
            format!("struct {{ {} }} {name}", fields.collect::<String>())
        }
    }
}

/// An expression for the bits of each piece of `path`, and their count of bytes.
fn pieces(ty: &CType, path: String, word: u8) -> Vec<(String, u8)> {
    let bytes = match ty {
        CType::Struct(fields) => {
            return fields
                .iter()
                .zip(0..)
                .flat_map(|(field, at)| pieces(field, format!("{path}.f{at}"), word))
                .collect();
        }
        CType::Array(element, length) => {
            return (0..*length).flat_map(|at| pieces(element, format!("{path}[{at}]"), word)).collect();
        }
        CType::Integer(bytes) | CType::Float(bytes) => *bytes,
        CType::Bool => 1,
        CType::Pointer => word,
    };
    let part = bytes.min(word);
    // A struct that goes through memory needs no vector shuffles, which the interpreter does not know.
    let kind = if path.contains('.') { "volatile" } else { "" };
    (0..bytes / part).map(|at| (format!("(({kind} __INT{}_TYPE__ *)&{path})[{at}]", 8 * part), part)).collect()
}

/// A scalar's value, by its place among all of a function's. It is negative, so that an extension shows, unless the
/// `whole` argument or result is a `bool`, which the compiler takes to be 0 or 1.
fn number(whole: &CType, index: usize, bytes: u8) -> u64 {
    if matches!(whole, CType::Bool) {
        return 1;
    }
    let ty = Type::of_bytes(bytes).unwrap();
    ty.signed(0x0123_4567_89ab_cdef_u64.wrapping_mul(2 * index as u64 + 1) & ty.mask() | 1 << (ty.bits() - 1)) as u64
}

fn source(name: &str, signature: &Signature, word: u8) -> String {
    let (mut text, mut body, mut parameters) = (String::new(), String::new(), Vec::new());
    let result = signature.result.as_ref().unwrap();
    for (index, ty) in signature.parameters.iter().chain([result]).enumerate() {
        _ = writeln!(text, "typedef {};", declaration(ty, &format!("{name}_{index}")));
        parameters.push(format!("{name}_{index} a{index}"));
    }
    let (own, last) = (parameters.pop().unwrap(), parameters.len());
    for (piece, _) in signature.parameters.iter().zip(0..).flat_map(|(ty, at)| pieces(ty, format!("a{at}"), word)) {
        _ = writeln!(body, "*(volatile __INTPTR_TYPE__ *){SINK} = {piece};");
    }
    for (index, (piece, bytes)) in pieces(result, format!("a{last}"), word).into_iter().enumerate() {
        let ty = format!("__INT{}_TYPE__", 8 * bytes);
        _ = writeln!(body, "{piece} = *(volatile {ty} *){};", SOURCE + 8 * index as u64);
    }
    let convention = if signature.convention == crate::Convention::C { "" } else { "__attribute__((preserve_none))" };
    format!("{text}{convention} {name}_{last} {name}({}) {{ {own}; {body} return a{last}; }}\n", parameters.join(","))
}

/// Calls a function with its arguments where we say that they are, and arbitrary values everywhere else.
fn check(function: &crate::ir::Function, signature: &Signature, target: Target, context: &str) {
    let (abi, word) = (signature.abi(target), target.arch.pointer_size());
    let (mut world, mut expected) = (World::calling(&abi, 0), Vec::new());
    let mut homes = abi.arguments.iter().flatten().skip(abi.hidden().iter().count());
    for (ty, place) in signature.parameters.iter().zip((REFERENCES..).step_by(0x1000)) {
        let sizes = pieces(ty, String::new(), word).into_iter().map(|piece| piece.1);
        let values = Vec::from_iter(sizes.enumerate().map(|(index, bytes)| number(ty, expected.len() + index, bytes)));
        let fields = Signature { result: Some(ty.clone()), ..signature.clone() }.abi(target);
        let is_copied = matches!(
            (target.arch, target.format),
            (Arch::X86_64, crate::Format::Elf | crate::Format::MachO) | (Arch::I686, _)
        );
        if let Some(hidden) = fields.hidden().filter(|_| !is_copied) {
            let fields = hidden.fields.iter().zip(&values);
            fields.for_each(|(&(offset, ty), &value)| world.write(place + u64::from(offset), ty, Some(value)));
            world.give(homes.next().unwrap().home, Type::I64, place);
        } else {
            values.iter().zip(&mut homes).for_each(|(&value, piece)| world.give(piece.home, piece.ty, value));
        }
        expected.extend(values.iter().map(|value| Some(value & function.pointer().mask())));
    }
    let result = signature.result.as_ref().unwrap();
    let sizes = pieces(result, String::new(), word);
    for (index, &(_, bytes)) in sizes.iter().enumerate() {
        world.write(SOURCE + 8 * index as u64, Type::I64, Some(number(result, index, bytes)));
    }
    function.interpret(&mut world, 10);
    let sunk = Vec::from_iter(world.accesses.iter().filter(|access| access.0 == SINK).map(|access| access.2));
    assert_eq!(sunk, expected, "arguments of {context}");
    let types = match &abi.result {
        Returned::InRegisters(pieces) => Vec::from_iter(pieces.iter().map(|piece| piece.ty)),
        Returned::InMemory(hidden) => hidden.fields.iter().map(|field| field.1).collect(),
    };
    let expected =
        sizes.iter().zip(types).enumerate().map(|(index, (it, ty))| Some(number(result, index, it.1) & ty.mask()));
    let returned = Vec::from_iter(world.result(&abi).into_iter().map(|piece| piece.1));
    assert_eq!((returned.len(), returned), (sizes.len(), expected.collect()), "result of {context}");
    let handed_back = abi.hidden().and_then(|hidden| hidden.handed_back);
    assert!(handed_back.is_none_or(|reg| world.get(reg) == Some(RESULT)), "{context}");
    assert_eq!(function.to_string().contains("retl"), abi.pops, "{context}");
}

#[test]
fn clang_finds_each_scalar_where_we_put_it() {
    let mut rng = Rng::with_seed(1);
    for triple in testkit::target::TRIPLES.into_iter().chain(["i686-unknown-linux-gnu"]) {
        let target: Target = triple.parse().unwrap();
        let texts = (0..120).map(|index| {
            // Only x87 holds a float that i686 returns.
            let mut results = std::iter::repeat_with(|| random_type(&mut rng, 0));
            let result = results.find(|it| target.arch != Arch::I686 || !it.starts_with('f')).unwrap();
            let count = if index % 10 == 0 { 0 } else { rng.u8(..16) };
            let parameters = Vec::from_iter((0..count).map(|_| random_type(&mut rng, 0)));
            let convention = if count == 0 && target.arch != Arch::I686 { "preserve_none" } else { "" };
            format!("f{index}: {convention} {result}({})", parameters.join(","))
        });
        let signatures = Vec::from_iter(texts.map(|text| (text.parse::<Signature>().unwrap(), text)));
        let word = target.arch.pointer_size();
        let source: String = signatures.iter().map(|(it, _)| source(&it.names.to_string(), it, word)).collect();
        let flags = "-O1 -fno-strict-aliasing -fno-vectorize -fno-slp-vectorize -fno-pic".to_owned();
        let assembly = Build { compiler: Compiler::Clang(22), triple, flags }.compile(&source);
        let names = Names { entry: "f[0-9]+".parse().unwrap(), ..Names::default() };
        let functions = crate::lift(&assembly, &Options { target: Some(target), names, ..Options::default() }).unwrap();
        assert_eq!(functions.len(), signatures.len());
        for (function, (signature, text)) in functions.iter().zip(&signatures) {
            check(function, signature, target, &format!("{text} for {triple}\n{function}"));
        }
    }
}
