//! Compiles and runs a sum in reverse Polish notation: `cargo run -- 2 3 + 7 x`.

use std::error::Error;

mod ops {
    include!(concat!(env!("OUT_DIR"), "/ops.rs"));
}

extern "C" fn show(value: i64) {
    println!("{value}");
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut asm = ops::Assembler::new(ops::Hosts { show: show as *const () });
    let overflow = asm.label();
    let (mut depth, mut stack) = (0, vec![0]);
    for word in std::env::args().skip(1) {
        match word.as_str() {
            "+" | "x" if depth < 2 => return Err(format!("`{word}` needs two numbers before it").into()),
            "+" => ops::add(&mut asm, overflow),
            "x" => ops::multiply(&mut asm, overflow),
            number => ops::push(&mut asm, number.parse()?),
        }
        depth += if word == "+" || word == "x" { -1 } else { 1 };
        stack.push(0);
    }
    ops::print(&mut asm);
    ops::stop(&mut asm, 0);
    asm.bind(overflow);
    ops::stop(&mut asm, -1);
    let code = asm.finish()?;

    type Entry = unsafe extern "C" fn(i64, *mut i64) -> i64;
    // SAFETY: every stencil has this type. The stack has room for a value a word, and no operator empties it.
    let status = unsafe { std::mem::transmute::<*const u8, Entry>(code.entry())(0, stack.as_mut_ptr()) };
    if status == 0 { Ok(()) } else { Err("overflow".into()) }
}
