//! Calls with struct and stack arguments, callees that pop their arguments, and spills around such calls.

use super::signature::{SMALL_STRUCTS, Struct};
use crate::generate::Writer;

const LARGE: Struct =
    ("large", &[("first", "word"), ("second", "word"), ("third", "word"), ("fourth", "word"), ("fifth", "word")]);

impl Writer {
    pub(super) fn unusual_call(&mut self) -> String {
        let call = match self.rng.u8(..8) {
            0 | 1 => {
                let small = SMALL_STRUCTS[self.rng.usize(..SMALL_STRUCTS.len())];
                return self.struct_call("host", small);
            }
            2 => return self.struct_call("host", LARGE),
            3 => format!("host_10({})", self.arguments(10)),
            4 => {
                let count = self.rng.u8(1..11);
                let pairs: String = (0..count).map(|_| format!(", {}, {}", self.word(0), self.double(0))).collect();
                format!("host_variadic({count}{pairs})")
            }
            _ => return self.popping_call(),
        };
        format!("{} = {call};\n", self.variable())
    }

    /// A call whose callee, on i686, moves the stack pointer.
    fn popping_call(&mut self) -> String {
        let call = match self.rng.u8(..10) {
            0 => return self.struct_call("host", SMALL_STRUCTS[0]),
            1 => return self.struct_call("host_stdcall", SMALL_STRUCTS[0]),
            2..6 => format!("host_stdcall_1({})", self.word(0)),
            6 | 7 => format!("host_stdcall_3({})", self.arguments(3)),
            _ => format!("host_fastcall_4({})", self.arguments(4)),
        };
        format!("{} = {call};\n", self.variable())
    }

    /// Passes a struct, and reads both the result and the argument, which the callee must not have changed.
    fn struct_call(&mut self, prefix: &str, (tag, fields): Struct) -> String {
        let (mut writes, mut reads) = (String::new(), String::new());
        for &(field, scalar) in fields {
            let (value, target) =
                if scalar == "double" { (self.double(0), "x".into()) } else { (self.word(0), self.variable()) };
            writes += &format!("given.{field} = {value};\n");
            reads += &format!("{target} += {}.{field};\n", self.pick(&["got", "got", "given"]));
        }
        let call = format!("{prefix}_{tag}({}, given)", self.word(0));
        format!("{{\nstruct {tag} given;\n{writes}struct {tag} got = {call};\n{reads}}}\n")
    }

    /// Keeps more values alive across calls than there are preserved registers.
    pub(super) fn spills(&mut self) -> String {
        let calls = if self.one_in(3) { self.several(Writer::unusual_call) } else { self.unusual_call() };
        self.keep_across(&calls)
    }

    /// No return follows the call, so nothing later shows how much the callee popped.
    pub(super) fn path_without_return(&mut self) -> String {
        let (test, call) = (self.word(0), self.popping_call());
        let (body, last) = (self.keep_across(&call), self.word(0));
        format!("if (host_other({test}) == 0) {{\n{body}host_abort({last});\n}}\n")
    }

    fn keep_across(&mut self, calls: &str) -> String {
        let (mut before, mut after) = (String::new(), String::new());
        // An optimizer knows the most about a slot that holds a function of the holes.
        let only_holes = !self.one_in(3);
        for index in 0..self.rng.u8(10..24) {
            let name = self.fresh("kept");
            let (scalar, value) = match self.rng.u8(..if only_holes { 2 } else { 5 }) {
                0 | 1 => ("word", format!("{} {} {}", self.hole(), self.pick(&["*", "^", "+"]), self.rng.u8(3..))),
                2 => ("double", format!("without_nan({})", self.double(1))),
                _ => ("word", self.word(1)),
            };
            // The first store makes the compiler compute the value before the calls.
            before += &format!("{scalar} {name} = {value};\nAT(volatile {scalar}, {index}) = {name};\n");
            after += &format!("AT(volatile {scalar}, {}) = {name};\n", index + 32);
        }
        format!("{{\n{before}{calls}{after}}}\n")
    }
}
