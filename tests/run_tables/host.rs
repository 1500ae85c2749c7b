//! Links the programs of `cases.rs` as host.c does, and prints the size of each one's hot code, and its hash.

#![deny(warnings, missing_docs, clippy::all)]

/// The tables.
pub mod ops {
    include!("ops.rs");
}

fn check(append: fn(&mut ops::Assembler, &[stencilopt_runtime::Label])) {
    let mut asm = ops::Assembler::new(ops::Hosts { host_mix: 0x1000 as *const (), host_words: 0x2000 as *const () });
    let labels = [(); 5].map(|()| asm.label());
    append(&mut asm, &labels);
    asm.bind(labels[4]);
    let mut memory = vec![0; asm.size()];
    asm.link(&mut memory, 0xf000_0000).unwrap();
    let hash = memory.iter().fold(0_u32, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    println!("{} {hash}", asm.offset(labels[4]).unwrap());
}

include!("cases.rs");
