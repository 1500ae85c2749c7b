//! The first part of stencils.c, in Rust.

hosts! {
    fn host_mix(a: u64, b: u64) -> u64;
    static mut host_words: [u64; 4];
}

fn facts(a: u64, b: u64) -> u64 {
    u64::from(a == 0) | u64::from(a == b) << 1 | u64::from(a % 2 == 1) << 2 | u64::from((a as i64) < 0) << 3
}

stencils! {
    extern fn(x: u64, memory: *mut u64) -> u64;

    fn enter(body: callee) { body(x, memory) }
    fn done() { x }

    fn load_u8(a: u8) { next(a as u64, memory) }
    fn load_u16(a: u16) { next(a as u64, memory) }
    fn load_u32(a: u32) { next(a as u64, memory) }
    fn load_u64(a: u64) { next(a, memory) }
    fn load_i8(a: i8) { next(a as u64, memory) }
    fn load_i16(a: i16) { next(a as u64, memory) }
    fn load_i32(a: i32) { next(a as u64, memory) }
    fn load_i64(a: i64) { next(a as u64, memory) }
    fn load_f32(a: f32) { next(a.to_bits() as u64, memory) }
    fn load_f64(a: f64) { next(a.to_bits(), memory) }
    fn load_ptr(a: ptr) { next(a as u64, memory) }

    fn facts_u8(a: u8, b: u8) { next(facts(a as u64, b as u64), memory) }
    fn facts_u16(a: u16, b: u16) { next(facts(a as u64, b as u64), memory) }
    fn facts_u32(a: u32, b: u32) { next(facts(a as u64, b as u64), memory) }
    fn facts_u64(a: u64, b: u64) { next(facts(a, b), memory) }
    fn facts_i8(a: i8, b: i8) { next(facts(a as u64, b as u64), memory) }
    fn facts_i16(a: i16, b: i16) { next(facts(a as u64, b as u64), memory) }
    fn facts_i32(a: i32, b: i32) { next(facts(a as u64, b as u64), memory) }
    fn facts_i64(a: i64, b: i64) { next(facts(a as u64, b as u64), memory) }
    fn facts_f32(a: f32, b: f32) { next(facts(a.to_bits() as u64, b.to_bits() as u64), memory) }
    fn facts_f64(a: f64, b: f64) { next(facts(a.to_bits(), b.to_bits()), memory) }
    fn facts_ptr(a: ptr, b: ptr) { next(facts(a as u64, b as u64), memory) }

    fn add(a: i32) { next(x.wrapping_add(a as u64), memory) }
    fn jump(target: exit) { target(x, memory) }
    fn jump_if_zero(target: exit) { if x == 0 { target(x, memory) } else { next(x, memory) } }
    fn jump_if_odd(target: exit) { if x & 1 == 1 { target(x, memory) } else { next(x, memory) } }
    fn jump_if_small(target: exit) { if (x as u32) < 4 { target(x, memory) } else { next(x, memory) } }
    fn choose(target: exit, other: exit) { if (x as u32) < 10 { target(x, memory) } else { other(x, memory) } }
    fn call(function: callee) { next(function(x, memory) + 1, memory) }
    fn mix(a: u8) { next(host_mix(x, a.into()), memory) }

    fn host_word() {
        host_words[1] = x;
        next(host_words[1] + host_words[3], memory)
    }
}
