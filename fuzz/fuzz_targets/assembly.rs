#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    stencilopt_fuzz::assembly::check(input);
});
