//! Any bytes, taken as the choices that make a stencil with random control flow.

mod dialect;

use std::fmt::Write;

use dialect::{AARCH64, Dialect, X86_64};
use stencilopt::{Contract, Convention, Layout, Options, optimize};

const MAX_BLOCKS: usize = 10;

/// Bytes as choices. Once they run out, each choice is the first.
struct Choices<'a> {
    bytes: std::slice::Iter<'a, u8>,
    /// Whether any jump so far may go back.
    may_loop: bool,
}

impl Choices<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.bytes.next().map_or(0, |&byte| usize::from(byte) % limit)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// The label of a block up to `last`, and most often of one after `from`.
    fn label(&mut self, from: usize, last: usize) -> String {
        let first = if self.below(5) < 4 { from + 1 } else { 0 };
        let block = first + self.below(last + 1 - first);
        self.may_loop |= block <= from;
        format!(".L{block}")
    }
}

/// A stencil of a few blocks, with loops, calls, holes, and at times a frame and a jump table.
fn stencil(dialect: &Dialect, choices: &mut Choices) -> String {
    let (last, has_table, has_frame) = (1 + choices.below(MAX_BLOCKS), choices.below(4) == 1, choices.below(2) == 1);
    let ([open, close], spills) = if has_frame { (dialect.frame, dialect.spills) } else { (["", ""], &[][..]) };
    let (work, jump) = ([dialect.work, spills].concat(), dialect.jump);
    let mut text = format!(".text|.globl _JIT_ENTRY|.type _JIT_ENTRY, @function|_JIT_ENTRY:|{open}|");
    for block in 0..last {
        _ = write!(text, ".L{block}:|");
        for _ in 0..choices.pick(&[0, 0, 1, 1, 2, 3]) {
            _ = write!(text, "{}|", choices.pick(&work));
        }
        _ = match choices.below(20) {
            0..7 => write!(text, "{} {}|", choices.pick(dialect.branches), choices.label(block, last)),
            7..10 => {
                let [taken, other] = [(); 2].map(|()| choices.label(block, last));
                write!(text, "{} {taken}|{jump} {other}|", choices.pick(dialect.branches))
            }
            10..13 => write!(text, "{jump} {}|", choices.label(block, last)),
            13..16 => write!(text, "{close}|{}|", choices.pick(dialect.exits)),
            16..18 if has_table => {
                choices.may_loop = true;
                write!(text, "{}|", dialect.switch)
            }
            _ => Ok(()),
        };
    }
    _ = write!(text, ".L{last}:|{close}|{jump} _JIT_CONTINUE|");
    if has_table {
        text += ".section .rodata|.Ltable:|";
        (0..3).for_each(|_| _ = write!(text, ".quad .L{}|", choices.below(last + 1)));
    }
    text.split_terminator('|').filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

/// A stencil for each architecture.
pub fn seeds() -> Vec<Vec<u8>> {
    (0..2).map(|first| (first..128).collect()).collect()
}

/// The stencil is optimized without a fallback: inline, and under a contract both inline and split. A second plain run
/// changes nothing, but may find another order for tangled loops.
pub fn check(input: &[u8]) -> bool {
    let choices = &mut Choices { bytes: input.iter(), may_loop: false };
    let dialect = choices.pick(&[&X86_64, &AARCH64]);
    let text = stencil(dialect, choices);
    let run = |text: &str, options: &Options| {
        let how = format!("{:?}, live-out {:?}", options.layout, options.contract.as_ref().map(|_| dialect.live_out));
        let output = optimize(text.as_bytes(), options).unwrap_or_else(|error| panic!("{how}: {error}\n{text}"));
        assert!(output.warnings.is_empty(), "{how}: {:?}\n{text}", output.warnings);
        String::from_utf8(output.text).expect("the input is text")
    };
    let plain = Options { target: dialect.triple.parse().ok(), ..Options::default() };
    let once = run(&text, &plain);
    let twice = run(&once, &plain);
    assert!(
        once == twice || choices.may_loop,
        "a second run changes the output:\n{text}\nonce:\n{once}\ntwice:\n{twice}"
    );
    let contract = Contract {
        live_out: dialect.live_out.split(',').map(str::to_owned).collect(),
        convention: Some(Convention::PreserveNone),
        ..Contract::default()
    };
    for layout in [Layout::Inline, Layout::Split] {
        run(&text, &Options { layout, contract: Some(contract.clone()), ..plain.clone() });
    }
    true
}
