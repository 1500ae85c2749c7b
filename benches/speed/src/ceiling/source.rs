//! Writes the C that all machines' ceilings share: functions whose slots are locals, jumps, calls and the entry.
//!
//! c/ceiling.h defines `Local`, `Outcome` and the macros, and the machine's header all the rest.

use std::fmt;

/// The C local that stands for the slot with this index in the function's frame.
#[derive(Clone, Copy)]
pub struct Slot(pub usize);

pub struct Function {
    number: usize,
    parameters: usize,
    slots: usize,
    body: String,
}

/// A whole program. It starts at function 0, which takes one argument.
pub struct Source<'a> {
    /// The machine's header, under c/.
    pub header: &'a str,
    /// The names and addresses of the slow paths. The C runs in this process, so it can call an address.
    pub hosts: &'a [(&'a str, *const ())],
    pub functions: Vec<Function>,
}

impl Function {
    /// The parameters are the first slots.
    pub fn new(number: usize, parameters: usize) -> Function {
        Function { number, parameters, slots: parameters, body: String::new() }
    }

    /// Names a slot, and sees that it is declared.
    pub fn slot(&mut self, index: impl Into<usize>) -> Slot {
        let index = index.into();
        self.slots = self.slots.max(index + 1);
        Slot(index)
    }

    pub fn statement(&mut self, text: &str) {
        self.body += &format!("    {text};\n");
    }

    pub fn label(&mut self, label: usize) {
        self.body += &format!("label{label}:;\n");
    }

    pub fn jump(&mut self, label: usize) {
        self.statement(&format!("goto label{label}"));
    }

    pub fn jump_if(&mut self, condition: &str, label: usize) {
        self.statement(&format!("if ({condition}) goto label{label}"));
    }

    /// Calls a function whose frame starts at the slot `frame`. The arguments are there, and then the result.
    pub fn call(&mut self, function: usize, frame: usize, arguments: usize) {
        let arguments: String =
            (frame..frame + arguments).map(|index| format!(", to_value({})", self.slot(index))).collect();
        let result = self.slot(frame);
        self.statement(&format!("REQUIRE(frame + {frame} <= vm->limit, TOO_DEEP)"));
        self.statement(&format!("CALL({result}, function{function}(frame + {frame}, vm{arguments}))"));
    }

    pub fn return_value(&mut self, result: Slot) {
        self.statement(&format!("return (Outcome){{to_value({result}), OK}}"));
    }

    /// No slot is in memory: `frame` is passed only so that the depth limit is the same as the stencils'.
    fn signature(&self) -> String {
        let parameters: String = (0..self.parameters).map(|index| format!(", Value argument{index}")).collect();
        format!("static Outcome function{}(Value *frame, Machine *restrict vm{parameters})", self.number)
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "slot{}", self.0)
    }
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for &(name, address) in self.hosts {
            writeln!(f, "#define ADDRESS_OF_{name} {address:p}")?;
        }
        writeln!(f, "#include \"{}\"\n#include \"ceiling.h\"\n", self.header)?;
        for function in &self.functions {
            writeln!(f, "{};", function.signature())?;
        }
        for function in &self.functions {
            writeln!(f, "\n{} {{", function.signature())?;
            for index in 0..function.parameters {
                writeln!(f, "    Local {} = to_local(argument{index});", Slot(index))?;
            }
            for index in function.parameters..function.slots {
                writeln!(f, "    Local {} = {{0}};", Slot(index))?;
            }
            writeln!(f, "{}}}", function.body)?;
        }
        Ok(())
    }
}
