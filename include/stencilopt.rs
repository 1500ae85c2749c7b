// Stencils in stable Rust. `stencilopt build` and `stencilopt::Build` compile a source file as a module of a `no_std`
// crate that starts with these macros. The symbols are those of stencilopt.h.

#[cfg(target_arch = "x86")]
compile_error!("stable Rust makes no tail call that changes arguments on the stack; write i686 stencils in C");

/// Declares functions and variables of the host, which may be at any distance, as an `extern` block does.
macro_rules! hosts {
    ($($item:tt)*) => {
        // The library is never linked. Naming one makes Windows reach its items through a table.
        #[cfg_attr(windows, link(name = "host", kind = "dylib"))]
        unsafe extern "C" { $($item)* }
    };
}

/// As a statement in one arm of a branch: says that the branch goes there in this percentage of runs, from 0 to 100.
macro_rules! stencil_odds {
    ($percent:literal) => {
        #[cfg(target_vendor = "apple")]
        stencil_odds!("L" $percent);
        #[cfg(not(target_vendor = "apple"))]
        stencil_odds!(".L" $percent);
    };
    ($local:literal $percent:literal) => {
        #[allow(unused_unsafe)]
        // SAFETY: the directive makes no code.
        unsafe { core::arch::asm!(concat!(".set ", $local, "_JIT_ODDS, ", $percent), options(nomem, nostack, preserves_flags)) };
    };
}

/// Defines a file's stencils. The first line is the signature that they share.
///
/// ```text
/// stencils! {
///     extern fn(top: *mut i64) -> i64;
///
///     fn push(value: i64) {
///         *top.add(1) = value;
///         next(top.add(1))
///     }
///
///     fn jump_if_zero(target: exit) {
///         if *top == 0 { target(top.sub(1)) } else { next(top.sub(1)) }
///     }
/// }
/// ```
///
/// A parameter is a hole (`u8` to `u64`, `i8` to `i64`, `f32`, `f64` or `ptr`), an `exit` or a `callee`. `next`, exits
/// and callees are functions with the signature; the first two must be tail calls. A body is an `unsafe` block.
macro_rules! stencils {
    (extern fn $arguments:tt -> $result:ty; $($(#[$meta:meta])* fn $name:ident $parameters:tt $body:block)*) => {
        stencils!(@probe $arguments $result);
        $(stencils!(@stencil $arguments $result, $(#[$meta])* $name $parameters $body);)*
    };
    // The registers that this reads are exactly those that carry the arguments and the address of a large result.
    (@probe ($($argument:ident: $type:ty),* $(,)?) $result:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn _JIT_ARGUMENTS_c($($argument: $type),*) -> core::mem::MaybeUninit<$result> {
            $(
                let mut copy = core::mem::MaybeUninit::<$type>::uninit();
                // SAFETY: the place is a local of the same type.
                unsafe { copy.as_mut_ptr().write_volatile($argument) };
            )*
            core::mem::MaybeUninit::zeroed()
        }
    };
    (@stencil $arguments:tt $result:ty, $(#[$meta:meta])* $name:ident ($($hole:ident: $kind:ident),* $(,)?) $body:block) => {
        $(#[$meta])*
        const _: () = {
            // A macro's items hide the file's own, so the body must not see these.
            const _: () = {
                const TEXT: &str = concat!($(stringify!($hole), ":", stringify!($kind), ",",)* "\0");
                #[unsafe(export_name = concat!("_JIT_PARAMS_", stringify!($name)))]
                static PARAMS: [u8; TEXT.len()] = *TEXT.as_bytes().first_chunk().unwrap();
            };

            #[unsafe(export_name = concat!("_JIT_ENTRY_", stringify!($name)))]
            #[allow(unused_variables, unused_unsafe)]
            unsafe extern "C" fn _jit_entry $arguments -> $result {
                stencils!(@label next, "_JIT_CONTINUE", $arguments $result);
                $(stencils!(@parameter $kind $hole $arguments $result);)*
                // SAFETY: the JIT that appends the stencil answers for its body.
                unsafe { $body }
            }
        };
    };
    (@label $name:ident, $symbol:expr, $arguments:tt $result:ty) => {
        #[allow(dead_code)]
        unsafe extern "C" {
            #[link_name = $symbol]
            fn $name $arguments -> $result;
        }
    };
    (@parameter exit $name:ident $arguments:tt $result:ty) => {
        stencils!(@label $name, concat!("_JIT_EXIT_", stringify!($name)), $arguments $result);
    };
    (@parameter callee $name:ident $arguments:tt $result:ty) => {
        stencils!(@label $name, concat!("_JIT_CALLEE_", stringify!($name)), $arguments $result);
    };
    (@parameter $kind:ident $name:ident $arguments:tt $result:ty) => {
        let $name = stencil_hole!($kind $name);
    };
}

/// The value of a hole, from its bits.
macro_rules! stencil_hole {
    (u8 $name:ident) => { stencil_bits!(small $name "_bits_16", u8::MAX) as u8 };
    (u16 $name:ident) => { stencil_bits!(small $name "_bits_16", u16::MAX) as u16 };
    (u32 $name:ident) => { stencil_bits!(small $name "_bits_32", u32::MAX) as u32 };
    (u64 $name:ident) => { stencil_bits!(word $name "_bits", u64::MAX) as u64 };
    (i8 $name:ident) => { stencil_hole!(u8 $name) as i8 };
    (i16 $name:ident) => { stencil_hole!(u16 $name) as i16 };
    (i32 $name:ident) => { stencil_hole!(u32 $name) as i32 };
    (i64 $name:ident) => { stencil_hole!(u64 $name) as i64 };
    (f32 $name:ident) => { f32::from_bits(stencil_hole!(u32 $name)) };
    (f64 $name:ident) => { f64::from_bits(stencil_hole!(u64 $name)) };
    (ptr $name:ident) => { stencil_hole!(u64 $name) as usize as *mut () };
    ($other:ident $name:ident) => {
        compile_error!(concat!(
            "`", stringify!($name), "` must be u8, u16, u32, u64, i8, i16, i32, i64, f32, f64, ptr, exit or callee"
        ))
    };
}

/// The address of a hole's symbol. Assembly loads it, so the compiler assumes nothing but that it is `$greatest` at most.
macro_rules! stencil_bits {
    ($width:ident $name:ident $suffix:literal, $greatest:expr) => {{
        let bits: usize;
        // SAFETY: the assembly only loads a constant, and the generated function's type keeps that within the bound.
        unsafe {
            stencil_load!($width bits, concat!("_JIT_HOLE_", stringify!($name), $suffix));
            core::hint::assert_unchecked(bits <= $greatest as usize);
        }
        bits
    }};
}

macro_rules! stencil_load {
    (@asm $bits:ident [$($option:ident)?] $($text:expr),+) => {
        core::arch::asm!(concat!($($text),+), out(reg) $bits, options(pure, nomem, nostack, preserves_flags $(, $option)?))
    };
    (small $bits:ident, $symbol:expr) => {
        // Mach-O has no 32-bit absolute relocation.
        #[cfg(all(target_arch = "x86_64", not(target_vendor = "apple")))]
        stencil_load!(@asm $bits [att_syntax] "movl $", $symbol, ", {0:e}");
        #[cfg(not(all(target_arch = "x86_64", not(target_vendor = "apple"))))]
        stencil_load!(word $bits, $symbol);
    };
    (word $bits:ident, $symbol:expr) => {
        #[cfg(all(target_arch = "x86_64", not(target_vendor = "apple")))]
        stencil_load!(@asm $bits [att_syntax] "movabsq $", $symbol, ", {0}");
        #[cfg(all(target_arch = "x86_64", target_vendor = "apple"))]
        stencil_load!(@asm $bits [att_syntax] "movabsq $_", $symbol, ", {0}");
        #[cfg(all(target_arch = "aarch64", target_vendor = "apple"))]
        stencil_load!(@asm $bits [] "adrp {0}, _", $symbol, "@GOTPAGE\nldr {0}, [{0}, _", $symbol, "@GOTPAGEOFF]");
        #[cfg(all(target_arch = "aarch64", windows))]
        stencil_load!(@asm $bits [] "adrp {0}, __imp_", $symbol, "\nldr {0}, [{0}, :lo12:__imp_", $symbol, "]");
        #[cfg(all(target_arch = "aarch64", not(any(target_vendor = "apple", windows))))]
        stencil_load!(@asm $bits [] "adrp {0}, :got:", $symbol, "\nldr {0}, [{0}, :got_lo12:", $symbol, "]");
    };
}
