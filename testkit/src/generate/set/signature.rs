//! The parameters of a set: the usual six, and in most sets small structs or more words than there are registers.

use fastrand::Rng;

use crate::generate::Writer;
use crate::target::Arch;

/// A struct of `hosts.h`: its tag, and each field's name and type.
pub(super) type Struct = (&'static str, &'static [(&'static str, &'static str)]);

/// The structs that fit in two registers.
pub(super) const SMALL_STRUCTS: [Struct; 4] = [
    ("pair", &[("first", "word"), ("second", "word")]),
    ("reals", &[("first", "double"), ("second", "double")]),
    ("mixed", &[("first", "word"), ("second", "double")]),
    ("narrow", &[("first", "u8"), ("second", "u16"), ("third", "u32")]),
];

enum Type {
    Scalar(&'static str),
    Struct(Struct),
}

/// The name and type of each parameter after `memory`.
pub(super) struct Signature(Vec<(String, Type)>);

impl Signature {
    pub(super) fn new(rng: &mut Rng, arch: Arch) -> Signature {
        let usual = [("a", "word"), ("b", "word"), ("c", "word"), ("x", "double"), ("y", "double")];
        let mut parameters = Vec::from(usual.map(|(name, scalar)| (name.to_owned(), Type::Scalar(scalar))));
        if rng.bool() {
            let scalars = ["u8", "u32", "double"].into_iter().chain(std::iter::repeat_n("word", rng.usize(4..13)));
            parameters.extend(scalars.enumerate().map(|(number, it)| (format!("extra{number}"), Type::Scalar(it))));
            rng.shuffle(&mut parameters[usual.len()..]);
        }
        // On x86, clang miscompiles `musttail` with a struct that it copies to the stack as a whole. So i686 gets only
        // structs that clang passes field by field, and on x86-64 the structs come first, while there are registers.
        let structs = SMALL_STRUCTS.into_iter().filter(|&(tag, _)| arch != Arch::I686 || tag != "narrow");
        let count = rng.usize(..3);
        for chosen in rng.choose_multiple(structs, count) {
            let place = if arch == Arch::X86_64 { 0 } else { rng.usize(..=parameters.len()) };
            parameters.insert(place, (format!("some_{}", chosen.0), Type::Struct(chosen)));
        }
        Signature(parameters)
    }

    /// Each scalar parameter and each field of the others, as an lvalue with its type.
    fn scalars(&self) -> Vec<(String, &'static str)> {
        let parts = self.0.iter().flat_map(|(name, parameter)| match *parameter {
            Type::Scalar(scalar) => vec![(name.clone(), scalar)],
            Type::Struct((_, fields)) => fields.iter().map(|&(field, it)| (format!("{name}.{field}"), it)).collect(),
        });
        parts.collect()
    }

    pub(super) fn words(&self) -> Vec<String> {
        self.scalars().into_iter().filter(|&(_, scalar)| scalar == "word").map(|(name, _)| name).collect()
    }

    /// The text of `signature.h`.
    pub(super) fn header(&self) -> String {
        let (mut declarations, mut names, mut values) = (String::new(), String::new(), String::new());
        let mut count = 0;
        let mut value = |scalar: &str| {
            count += 1;
            format!("({scalar}){}[{}]", if scalar == "double" { "doubles" } else { "words" }, count - 1)
        };
        for (name, parameter) in &self.0 {
            let (c_type, start) = match *parameter {
                Type::Scalar(scalar) => (scalar.to_owned(), value(scalar)),
                Type::Struct((tag, fields)) => {
                    let fields: Vec<_> = fields.iter().map(|(_, scalar)| value(scalar)).collect();
                    (format!("struct {tag}"), format!("(struct {tag}){{{}}}", fields.join(", ")))
                }
            };
            declarations += &format!(", {c_type} {name}");
            names += &format!(", {name}");
            values += &format!(", {start}");
        }
        format!(
            "#include \"hosts.h\"\n\n#define STENCIL_RESULT word\n#define STENCIL_PARAMS u8 *memory{declarations}\n\
             #define STENCIL_ARGS memory{names}\n\n\
             // Arguments made from two arrays of `SCALARS` elements.\n#define SCALARS {count}\n\
             #define ARGUMENTS(memory, words, doubles) memory{values}\n"
        )
    }

    /// The stencil `report`.
    pub(super) fn report(&self) -> String {
        let calls = self.scalars().into_iter().map(|(name, scalar)| match scalar {
            "double" => format!("host_real(0, {name}, 0);\n"),
            _ => format!("host_1({name});\n"),
        });
        format!("\nSTENCIL(report) {{\n{}return AT(word, a);\n}}\n", calls.collect::<String>())
    }
}

impl Writer {
    /// Changes a parameter, and reads it on both sides of a call.
    pub(super) fn use_parameter(&mut self) -> String {
        let scalars = self.scope().signature.scalars();
        let (name, scalar) = &scalars[self.rng.usize(..scalars.len())];
        if *scalar == "double" {
            format!("{name} += {};\nhost_real(0, {name}, x);\ny -= {name};\n", self.double(1))
        } else {
            format!("{name} ^= {};\nhost_1({name});\n{} += {name};\n", self.word(1), self.variable())
        }
    }
}
