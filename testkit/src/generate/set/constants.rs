//! Constants and static functions whose addresses matter: with equal bytes, with pointers, or over-aligned.

use crate::generate::Writer;

/// How many there are of each kind of constant and function.
const COUNT: usize = 3;

const NODE: &str = "\nstruct node {\nconst struct node *next;\nconst void *object;\nword (*function)(word);\n\
    const word *data;\nconst char *text;\n};\n";

impl Writer {
    /// The definitions, which all stencils of the set share.
    pub(super) fn constants(&mut self) -> String {
        let mut text = String::from(NODE);
        text.extend((0..COUNT).map(|number| format!("static const struct node node{number};\n")));
        // With so few values, some objects and some functions always have equal bytes.
        for number in 0..COUNT {
            let (value, node) = (self.rng.u8(..2), self.rng.usize(..COUNT));
            text += &format!("static const word sentinel{number} = {value};\n");
            text += &format!("static const char name{number}[] = \"name{value}\";\n");
            text += &format!("static const u32 row{number}[4] = {{1, 2, 3, {value}}};\n");
            text += &format!("static word leaf{number}(word a) {{ return a * 5 + {value}; }}\n");
            text += &format!("static word visitor{number}(word a) {{ return a + host_identify(&node{node}); }}\n");
            let align = self.alignment(number);
            text +=
                &format!("static const u8 aligned{number}[8] __attribute__((aligned({align}))) = \"bytes{number}\";\n");
        }
        // Every node has a successor, so there is a cycle.
        for number in 0..COUNT {
            let (next, object, function) = (self.rng.usize(..COUNT), self.address(), self.function());
            let data = if self.rng.bool() { format!("&host_data[{}]", self.rng.u8(..16)) } else { "&sentinel0".into() };
            let label = self.pick(&["\"literal\"", "name0", "name1 + 1"]);
            text += &format!(
                "static const struct node node{number} = {{&node{next}, {object}, {function}, {data}, {label}}};\n"
            );
        }
        text
    }

    /// The last aligned constant is aligned beyond a page.
    fn alignment(&mut self, number: usize) -> u32 {
        1 << if number + 1 == COUNT { self.rng.u8(13..16) } else { self.rng.u8(5..13) }
    }

    fn function(&mut self) -> String {
        match self.pick(&["leaf", "leaf", "visitor", "host_1"]) {
            "host_1" => "host_1".into(),
            stem => format!("{stem}{}", self.rng.usize(..COUNT)),
        }
    }

    /// A constant address. None is just past an object's end, where another object may happen to start.
    fn address(&mut self) -> String {
        let number = self.rng.usize(..COUNT);
        match self.rng.u8(..8) {
            0 | 1 => format!("&sentinel{number}"),
            2 => format!("name{number}"),
            3 => format!("&row{number}[{}]", self.pick(&["0", "0", "3"])),
            4 | 5 => format!("&node{number}"),
            _ => format!("(const void *){}", self.function()),
        }
    }

    pub(super) fn identity(&mut self) -> String {
        let (target, address) = (self.variable(), self.address());
        match self.rng.u8(..6) {
            0 => format!("{target} += host_recall({}) == {address};\n", self.word(0)),
            // All copies of the stencil share a static local.
            1 => format!("{{\nstatic const word own = 0;\n{target} += host_identify(&own);\n}}\n"),
            2 => format!("{{\nstatic const void *const own = {address};\n{target} += host_identify(&own);\n}}\n"),
            3 => {
                let stem = self.pick(&["&sentinel", "name", "row", "(const void *)leaf"]);
                (0..COUNT).map(|number| format!("{target} += host_identify({stem}{number});\n")).collect()
            }
            _ => format!("{target} += host_identify({address});\n"),
        }
    }

    pub(super) fn follow_pointers(&mut self) -> String {
        let (start, steps, target) = (self.rng.usize(..COUNT), self.word(0), self.variable());
        let uses = self.several(|writer| {
            let value = writer.pick(&[
                "host_identify(node)",
                "host_identify(node->object)",
                "host_identify((const void *)node->function)",
                "node->function(b)",
                "node->function == host_1",
                "node->next == &node0",
                "*node->data",
                "(word)node->text[c & 3]",
            ]);
            format!("{target} += {value};\n")
        });
        format!(
            "{{\nconst struct node *node = host_hide(&node{start});\n\
             for (word left = {steps} & 3; left; left--) node = node->next;\n{uses}}}\n"
        )
    }

    pub(super) fn aligned_constant(&mut self) -> String {
        let uses = (0..COUNT).map(|number| {
            let (name, target, index) = (format!("aligned{number}"), self.variable(), self.word(0));
            format!("host_1((word)host_hide({name}) % __alignof__({name}));\n{target} += {name}[{index} & 7];\n")
        });
        uses.collect()
    }
}
