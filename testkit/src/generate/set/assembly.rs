//! Inline assembly, in the syntax of the set's architecture.

use crate::generate::Writer;
use crate::target::Arch;

/// An assembly template as a C string.
fn template(lines: &[String]) -> String {
    format!("\"{}\"", lines.join("\\n\\t"))
}

impl Writer {
    fn is_arm(&mut self) -> bool {
        self.scope().arch == Arch::AArch64
    }

    /// One to four instructions that change the register `to`, and may read `from`. Some are dead or do nothing.
    fn instructions(&mut self, to: &str, from: &str) -> Vec<String> {
        let choices: &[&str] = if self.is_arm() {
            &["add T, T, F", "eor T, T, F", "sub T, T, N", "ror T, T, N", "mul T, T, F", "mov T, T", "cmp T, N"]
        } else {
            &["add F, T", "xor F, T", "sub $N, T", "ror $N, T", "imul F, T", "mov T, T", "cmp $N, T"]
        };
        let lines = (0..self.rng.u8(1..5)).map(|_| {
            let number = self.rng.u8(1..32).to_string();
            self.pick(choices).replace('N', &number).replace('T', to).replace('F', from)
        });
        lines.collect()
    }

    /// Straight-line code, a forward branch or a loop. Labels are numeric or made unique by `%=`.
    pub(super) fn asm_arithmetic(&mut self) -> String {
        let (label, back, forward) =
            if self.rng.bool() { ("1:", "1b", "1f") } else { (".Lown%=:", ".Lown%=", ".Lown%=") };
        let (is_arm, mut lines) = (self.is_arm(), self.instructions("%0", "%1"));
        match self.rng.u8(..3) {
            0 => {}
            1 => {
                lines.insert(
                    0,
                    if is_arm { format!("tbz %1, 0, {forward}") } else { format!("test $1, %1; jz {forward}") },
                );
                lines.push(label.into());
                lines.extend(self.instructions("%0", "%1"));
            }
            _ => {
                lines.insert(0, format!("{}{label}", self.pick(&["", ".p2align 4\\n"])));
                lines.push(if is_arm {
                    format!("subs %1, %1, 1\\n\\tb.ne {back}")
                } else {
                    format!("dec %1; jnz {back}")
                });
            }
        }
        let (count, qualifier, target) = (self.word(0), self.pick(&["", " volatile"]), self.variable());
        format!(
            "{{\nword value = {target}, count = ({count} & 7) + 1;\n\
             __asm__{qualifier}({} : \"+r\"(value), \"+r\"(count) : : \"cc\");\n{target} = value;\n}}\n",
            template(&lines)
        )
    }

    /// Jumps into a run of instructions of one size, none of which has a label.
    pub(super) fn asm_computed_jump(&mut self) -> String {
        let (arch, count, is_from_end) = (self.scope().arch, self.rng.u8(2..8), self.rng.bool());
        let operation = if is_from_end { "sub" } else { "add" };
        let (jump, size) = match arch {
            Arch::X86_64 => (format!("lea 1f(%%rip), %1; {operation} %2, %1; jmp *%1"), 4),
            Arch::I686 => (format!("mov $1f, %1; {operation} %2, %1; jmp *%1"), 3),
            Arch::AArch64 => (format!("adr %1, 1f\\n\\t{operation} %1, %1, %2\\n\\tbr %1"), 4),
        };
        let mut lines = vec![jump];
        for _ in 0..count {
            let (operation, number) = (self.pick(&["add", "sub"]), self.rng.u8(1..128));
            lines.push(if self.is_arm() {
                format!("{operation} %0, %0, {number}")
            } else {
                format!("{operation} ${number}, %0")
            });
        }
        lines.insert(if is_from_end { lines.len() } else { 1 }, "1:".into());
        let (index, target) = (self.word(0), self.variable());
        format!(
            "{{\nword value = {target}, place, distance = {index} % {} * {size};\n\
             __asm__({} : \"+&r\"(value), \"=&r\"(place) : \"r\"(distance) : \"cc\");\n{target} = value;\n}}\n",
            count + 1,
            template(&lines)
        )
    }

    /// A comparison of `register`, and a branch on it to the C label `label`.
    fn compare_and_branch(&mut self, register: &str, label: &str) -> [String; 2] {
        let number = self.rng.u8(..64);
        if self.is_arm() {
            [
                format!("cmp {register}, {number}"),
                format!("b.{} %l[{label}]", self.pick(&["ne", "lo", "hi", "lt", "ge"])),
            ]
        } else {
            [format!("cmp ${number}, {register}"), format!("j{} %l[{label}]", self.pick(&["ne", "b", "a", "l", "ge"]))]
        }
    }

    pub(super) fn asm_goto(&mut self, depth: u32) -> String {
        let [first, second, end] = ["first", "second", "end"].map(|stem| self.fresh(stem));
        let lines = [self.compare_and_branch("%0", &first), self.compare_and_branch("%1", &second)].concat();
        let (left, right) = (self.word(0), self.word(0));
        // For all that GCC knows, a label of an `asm goto` is as a label whose address is taken.
        self.took_label_addresses = true;
        let [straight, one, other] = [(); 3].map(|()| self.statement(depth.saturating_sub(2)));
        format!(
            "{{\n__asm__ goto({} : : \"r\"({left}), \"r\"({right}) : \"cc\" : {first}, {second});\n\
             {straight}goto {end};\n{first}:;\n{one}goto {end};\n{second}:;\n{other}{end}:;\n}}\n",
            template(&lines)
        )
    }

    /// Assembly that the host finds by its markers, as a JIT finds a site to rewrite. `hosts.h` describes them.
    /// Between the markers the registers are fixed, so the bytes are the same in every compilation.
    pub(super) fn asm_marked(&mut self) -> String {
        let arch = self.scope().arch;
        let (register, clobber, base) = match arch {
            Arch::X86_64 => ("%%rdx", "rdx", "%%rax"),
            Arch::I686 => ("%%edx", "edx", "%%eax"),
            Arch::AArch64 => ("x9", "x9", ""),
        };
        let marker = |number: usize| match arch {
            Arch::AArch64 => format!("movz xzr, {number}"),
            _ => format!("nopl {:#x}({base})", 0x7a5b_0000 + number),
        };
        let (miss, end) = (self.fresh("miss"), self.fresh("end"));
        let (first, align) = (self.names * 3, if self.rng.bool() { 1 } else { 1 << self.rng.u8(3..7) });
        let load = if self.is_arm() { format!("mov {register}, %0") } else { format!("mov %0, {register}") };
        let mut lines = vec![load];
        lines.extend((align > 1).then(|| format!(".balign {align}")));
        lines.push(marker(first));
        lines.extend(self.instructions(register, register));
        let operands = format!(": : \"r\"({}) : \"cc\", \"{clobber}\"", self.word(0));
        if self.one_in(3) {
            lines.push(marker(first + 1));
            return format!("__asm__ volatile({} {operands});\nhost_inspect({first}, {align}, 0);\n", template(&lines));
        }
        let [compare, branch] = self.compare_and_branch(register, &miss);
        lines.extend([compare, marker(first + 1), branch, marker(first + 2)]);
        self.took_label_addresses = true;
        let inspect = format!("host_inspect({first}, {align}, 1);\n");
        let (hit, missed) = (self.store(), self.store());
        let leave = if self.rng.bool() { self.exit() } else { String::new() };
        format!(
            "{{\n__asm__ goto({} {operands} : {miss});\n\
             {hit}{inspect}goto {end};\n{miss}:;\n{missed}{inspect}{leave}{end}:;\n}}\n",
            template(&lines)
        )
    }
}
