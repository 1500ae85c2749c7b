//! Statements whose stack slots matter although the stencil's own control flow does not show it.

use crate::generate::Writer;

impl Writer {
    /// One to three names, and their declarations as volatile locals.
    fn declare_volatiles(&mut self) -> (Vec<String>, String) {
        let names: Vec<_> = (0..self.rng.u8(1..4)).map(|_| self.fresh("local")).collect();
        let declarations = names.iter().map(|name| {
            // A constant or a hole is what an optimizer would most like to forward.
            let value = match self.rng.u8(..3) {
                0 => self.rng.u8(..9).to_string(),
                1 => self.hole(),
                _ => self.word(1),
            };
            format!("volatile word {name} = {value};\n")
        });
        let declarations = declarations.collect();
        (names, declarations)
    }

    fn read_all(&mut self, names: &[String]) -> String {
        names.iter().map(|name| format!("{} += {name};\n", self.variable())).collect()
    }

    pub(super) fn volatile_locals(&mut self, depth: u32) -> String {
        let (names, declarations) = self.declare_volatiles();
        let outer = self.words.len();
        self.words.extend(names.iter().cloned());
        let body = self.several(|writer| writer.statement(depth.saturating_sub(1)));
        self.words.truncate(outer);
        format!("{{\n{declarations}{body}{}}}\n", self.read_all(&names))
    }

    /// Between `setjmp` and `longjmp` only volatile locals and memory change: any other local would be indeterminate.
    pub(super) fn setjmp(&mut self) -> String {
        let (names, declarations) = self.declare_volatiles();
        let guarded = self.several(|writer| {
            let name = &names[writer.rng.usize(..names.len())];
            let value = if writer.rng.bool() { writer.rng.u8(9..).to_string() } else { writer.word(1) };
            let change = format!("{name} {} {value};\n", writer.pick(&["=", "=", "+="]));
            let store = if writer.one_in(3) { writer.store() } else { String::new() };
            format!("{change}{store}host_may_throw(host_other({}));\n", writer.word(0))
        });
        let reads = self.read_all(&names);
        let body = match self.rng.u8(..4) {
            0 => {
                let tries = self.fresh("tries");
                format!(
                    "volatile word {tries} = 0;\nhost_mark(host_handler);\nif ({tries}++ < 3) {{\n{guarded}}}\n{reads}"
                )
            }
            1 => format!("if (host_mark(host_handler)) {{\n{reads}{}}}\n{guarded}", self.exit()),
            _ => format!("if (host_mark(host_handler)) {{\n{reads}}} else {{\n{guarded}}}\n"),
        };
        format!("{{\n{declarations}{body}}}\n")
    }

    /// Roots of `root_type`, whose only use is the statement that `keep` writes after a collection.
    pub(super) fn roots(&mut self, root_type: &str, keep: fn(&String) -> String) -> String {
        let names: Vec<_> = (0..self.rng.u8(1..4)).map(|_| self.fresh("root")).collect();
        let allocations: String = names.iter().map(|name| format!("{root_type} {name} = host_allocate();\n")).collect();
        let work = if self.rng.bool() { self.store() } else { self.call() };
        let (target, count, uses) = (self.variable(), names.len(), names.iter().map(keep).collect::<String>());
        format!("{{\n{allocations}{work}{target} += host_collect({count});\n{uses}}}\n")
    }
}
