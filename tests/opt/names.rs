//! What a symbol is decides what is made of it. How it is spelled does not.

use stencilopt::{Layout, Names, Options};

use crate::check::Want::*;
use crate::check::*;

#[test]
fn other_names_give_the_same_code() {
    let renames = [("_JIT_OPARG", "slot"), ("_JIT_JUMP_TARGET", "deopt"), ("_JIT_ENTRY", "op_load")];
    let renamed = |text: &str| renames.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    let bodies = [
        (
            X64,
            "$OPARG|movq (%r13,%rax,8), %rdi|movl _JIT_OPARG+4(%r12), %esi|testq %rdi, %rdi|jne _JIT_CONTINUE|jmp _JIT_JUMP_TARGET",
        ),
        (ARM, "$OPARG|ldr x20, [x21, x8, lsl #3]|cbnz x20, _JIT_CONTINUE|b _JIT_JUMP_TARGET"),
    ];
    for (triple, body) in bodies {
        let (text, options) =
            (stencil(triple, &with_holes(triple, body)), with_contract(triple, Layout::Split, live_out(triple)));
        let expected = check_file(triple, &options, &text, &[Has("(_JIT_OPARG & 0xffff)")]).text;
        let names = Names { entry: "op_load".parse().unwrap(), exits: "deopt".parse().unwrap(), ..Names::default() };
        let options = Options { names, holes: Some("slot".parse().unwrap()), ..options };
        let found = check_file(triple, &options, renamed(&text), &[]).text;
        // A marker has the length of a symbol's name before the name.
        let expected = renamed(&String::from_utf8(expected).unwrap().replace("s10__JIT_OPARG", "s4_slot"));
        assert_eq!(String::from_utf8(found).unwrap(), expected);
    }
}
