//! Statements. Every loop counts down from at most seven.

use super::Writer;

impl Writer {
    /// A statement with others nested at most `depth` deep.
    pub(super) fn statement(&mut self, depth: u32) -> String {
        self.budget = self.budget.saturating_sub(1);
        if let Some(theme) = self.occasional_theme() {
            return self.themed(theme, depth);
        }
        let is_leaf = depth == 0 || self.budget == 0;
        match self.rng.u8(..if is_leaf { 22 } else { 36 }) {
            0..3 => format!("{} {} {};\n", self.variable(), self.pick(&["=", "+=", "^="]), self.word(2)),
            3 | 4 => format!("{} = {};\n", self.pick(&["x", "y"]), self.double(2)),
            5..9 => self.store(),
            9..13 => self.guard(),
            13 => self.checked_arithmetic(),
            14..17 => self.call(),
            17 => format!("CLEAR_LOW_BITS({});\n", self.variable()),
            18 => format!("if (x > -1e9 && x < 1e9) {} = (word)(int)x;\n", self.variable()),
            19 if self.loops > 0 => format!("if {} {};\n", self.condition(1), self.pick(&["break", "continue"])),
            19 => format!("{} += __atomic_load_n(&host_data[1], __ATOMIC_ACQUIRE);\n", self.variable()),
            20 | 21 => format!("if {} {}", self.condition(1), self.store()),
            22..25 => format!("if {} {}", self.condition(2), self.block(depth)),
            25..28 => format!("if {} {}else {}", self.condition(2), self.block(depth), self.block(depth)),
            28..31 => self.counted_loop(depth),
            31 => self.loop_with_two_entries(depth),
            32 | 33 => self.switch(depth),
            34 => self.computed_goto(),
            _ => self.pressure(depth),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let body: String = (0..self.rng.u8(1..4)).map(|_| self.statement(depth - 1)).collect();
        let end = if self.one_in(8) { self.exit() } else { String::new() };
        format!("{{\n{body}{end}}}\n")
    }

    pub(super) fn exit(&mut self) -> String {
        match self.rng.u8(..16) {
            0..6 => "LEAVE(_JIT_JUMP_TARGET);\n".into(),
            6..9 => "LEAVE(_JIT_ERROR_TARGET);\n".into(),
            9..11 => "LEAVE(_JIT_CONTINUE);\n".into(),
            11 => "LEAVE(host_resume);\n".into(),
            12 => format!("return {};\n", self.word(1)),
            13 => format!("host_abort({});\n", self.word(1)),
            14 => "__builtin_trap();\n".into(),
            _ => format!("return host_1({});\n", self.word(1)),
        }
    }

    fn guard(&mut self) -> String {
        // Guards that hold half of the time would leave the end of a long stencil untested.
        let rarely = if self.one_in(2) { format!(" && {}", self.condition(0)) } else { String::new() };
        format!("if ({}{rarely}) {}", self.condition(1), self.exit())
    }

    pub(super) fn store(&mut self) -> String {
        if self.one_in(6) {
            let float_type = self.pick(&["double", "double", "float"]);
            let (element, value) = (self.element(float_type), self.double(1));
            // A set is compiled twice, and C leaves the bits of a NaN to each compilation.
            let value = if self.set.is_some() { format!("without_nan({value})") } else { value };
            return format!("{element} = {value};\n");
        }
        let element_type = self.integer_type();
        let (element, operator) = (self.element(element_type), self.pick(&["=", "=", "^=", "|="]));
        let depth = self.rng.u32(..3);
        format!("{element} {operator} {};\n", self.word(depth))
    }

    fn checked_arithmetic(&mut self) -> String {
        let (operation, result_type) = (self.pick(&["add", "sub", "mul"]), self.pick(&["word", "sword", "int"]));
        let (target, operand, exit) = (self.variable(), self.word(1), self.exit());
        let overflows =
            format!("__builtin_{operation}_overflow(({result_type}){target}, ({result_type}){operand}, &result)");
        let flag = self.fresh("overflowed");
        // GCC makes no tail call while a local whose address was taken is in scope.
        format!(
            "{{\nint {flag};\n{{ {result_type} result; {flag} = {overflows}; {target} = result; }}\nif ({flag}) {exit}}}\n"
        )
    }

    pub(super) fn arguments(&mut self, count: usize) -> String {
        (0..count).map(|_| self.word(0)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn call(&mut self) -> String {
        let target = self.variable();
        let call = match self.rng.u8(..if self.helpers > 0 { 10 } else { 7 }) {
            0 => return format!("host_1({});\n", self.word(1)),
            1 => format!("host_1({})", self.word(1)),
            2 => format!("host_3({})", self.arguments(3)),
            3 => format!("host_10({})", self.arguments(10)),
            4 => format!("host_real({}, {}, {})", self.word(0), self.double(1), self.double(0)),
            5 => {
                let (first, second, index) = (self.word(1), self.word(0), self.variable());
                let call = format!(
                    "{{\nword pair[2];\npair[0] = {first};\npair[1] = {second};\n\
                     {target} = host_swap(&pair[{index} & 1], {index});\n{target} += pair[0] ^ pair[1];\n}}\n"
                );
                // On a cycle GCC can lose track of where the local's scope ends, and then makes no tail calls.
                let on_cycle = self.loops > 0 || self.took_label_addresses;
                return if on_cycle { format!("#ifdef __clang__\n{call}#endif\n") } else { call };
            }
            6 => format!("({} ? host_1 : host_other)({})", self.condition(0), self.word(0)),
            _ => format!("helper{}(memory, {}, x, y)", self.rng.usize(..self.helpers), self.arguments(2)),
        };
        format!("{target} = {call};\n")
    }

    fn loop_body(&mut self, depth: u32) -> String {
        self.loops += 1;
        let body = self.block(depth);
        self.loops -= 1;
        body
    }

    fn counted_loop(&mut self, depth: u32) -> String {
        let (counter, count) = (self.fresh("left"), format!("{} & 7", self.word(1)));
        let body = self.loop_body(depth);
        match self.rng.u8(..3) {
            0 => format!("for (word {counter} = {count}; {counter}; {counter}--) {{\na += {counter};\n{body}}}\n"),
            1 => format!("{{\nword {counter} = {count};\ndo {body}while ({counter}--);\n}}\n"),
            _ => format!("{{\nword {counter} = {count};\nwhile ({} && {counter}--) {body}}}\n", self.condition(1)),
        }
    }

    /// An irreducible loop, inside a `do` that gives `break` and `continue` a meaning.
    fn loop_with_two_entries(&mut self, depth: u32) -> String {
        let (counter, top, middle) = (self.fresh("left"), self.fresh("top"), self.fresh("middle"));
        let (count, skips, first, second) =
            (self.word(0), self.condition(1), self.loop_body(depth), self.loop_body(depth));
        format!(
            "do {{\nword {counter} = {count} & 3;\nif {skips} goto {middle};\n\
             {top}: {first}{middle}: {second}if ({counter}--) goto {top};\n}} while (0);\n"
        )
    }

    fn switch(&mut self, depth: u32) -> String {
        let stride = if self.one_in(5) { 37 } else { 1 };
        // On AArch64, clang makes no table for fewer than 13 cases.
        let count = if self.one_in(2) { self.rng.u32(3..9) } else { self.rng.u32(14..20) };
        let mut cases = String::new();
        for case in 0..count {
            let label =
                if case + 1 == count && self.one_in(2) { "default".into() } else { format!("case {}", case * stride) };
            let body = if self.one_in(8) { self.exit() } else { self.statement(depth - 1) };
            cases += &format!("{label}: {{\n{body}}}\n{}", if self.one_in(5) { "" } else { "break;\n" });
        }
        format!("switch ({} % {}) {{\n{cases}}}\n", self.word(1), (count + self.rng.u32(..3)) * stride)
    }

    /// Jumps through a table of the addresses of labels.
    fn computed_goto(&mut self) -> String {
        self.took_label_addresses = true;
        let [first, second, third, end] = ["arm", "arm", "arm", "end"].map(|stem| self.fresh(stem));
        let (index, stores) = (self.word(1), [self.store(), self.store(), self.store()]);
        format!(
            "{{\nstatic void *const arms[] = {{&&{first}, &&{second}, &&{third}}};\ngoto *arms[{index} % 3];\n\
             {first}: {}goto {end};\n{second}: {}{third}: {}{end}:;\n}}\n",
            stores[0], stores[1], stores[2]
        )
    }

    /// Keeps more values alive across a statement than there are registers.
    fn pressure(&mut self, depth: u32) -> String {
        let names: Vec<_> = (0..self.rng.usize(6..34)).map(|_| self.fresh("kept")).collect();
        let loads = names.iter().enumerate().map(|(at, name)| format!("word {name} = AT(volatile word, {at});\n"));
        let loads: String = loads.collect();
        let outer = self.words.len();
        self.words.extend(names.iter().take(3).cloned());
        let middle = self.statement(depth - 1);
        self.words.truncate(outer);
        let stores = names.iter().enumerate().map(|(at, name)| format!("AT(volatile word, {}) = {name};\n", at + 1));
        format!("{{\n{loads}{middle}{}}}\n", stores.collect::<String>())
    }
}
