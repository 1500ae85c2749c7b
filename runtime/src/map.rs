//! Puts a program in executable memory. The memory is first writable, then executable, and never both.

use alloc::vec::Vec;

use memmap2::{Mmap, MmapMut};

use crate::set::Set;
use crate::{Assembler, Error, Label};

/// A program in executable memory, which is unmapped when this is dropped.
#[derive(Debug)]
pub struct Code {
    memory: Mmap,
    labels: Vec<u32>,
}

impl<S: Set> Assembler<S> {
    /// Links the program into fresh memory, and makes that executable.
    ///
    /// # Errors
    ///
    /// Those of [`link`](Self::link), or the system's refusal to map memory.
    pub fn finish(&mut self) -> Result<Code, Error> {
        let refused = |error: std::io::Error| Error::Map(error.kind());
        let mut memory = MmapMut::map_anon(self.size()).map_err(refused)?;
        let address = memory.as_ptr() as usize as u64;
        self.link(&mut memory, address)?;
        let memory = memory.make_exec().map_err(refused)?;
        #[cfg(target_arch = "aarch64")]
        flush_instruction_cache(&memory);
        Ok(Code { memory, labels: self.program.labels.clone() })
    }
}

impl Code {
    /// The address of the first stencil. Transmute it to that stencil's function type to run the program.
    pub fn entry(&self) -> *const u8 {
        self.memory.as_ptr()
    }

    /// The address of `label`, if it was bound.
    pub fn address(&self, label: Label) -> Option<*const u8> {
        label.offset_in(&self.labels).map(|offset| self.memory[offset..].as_ptr())
    }

    /// The whole program: hot code, cold code and data.
    pub fn bytes(&self) -> &[u8] {
        &self.memory
    }
}

/// x86 keeps its instruction cache coherent by itself; AArch64 does not.
#[cfg(target_arch = "aarch64")]
fn flush_instruction_cache(code: &[u8]) {
    #[cfg(target_vendor = "apple")]
    {
        unsafe extern "C" {
            fn sys_icache_invalidate(start: *const u8, size: usize);
        }
        // SAFETY: the range is mapped, and the call changes none of its bytes.
        unsafe { sys_icache_invalidate(code.as_ptr(), code.len()) };
    }
    #[cfg(windows)]
    {
        #[link(name = "kernel32")]
        unsafe extern "system" {
            fn GetCurrentProcess() -> isize;
            fn FlushInstructionCache(process: isize, start: *const u8, size: usize) -> i32;
        }
        // SAFETY: the range is mapped in this process, and the call changes none of its bytes.
        unsafe { FlushInstructionCache(GetCurrentProcess(), code.as_ptr(), code.len()) };
    }
    #[cfg(not(any(target_vendor = "apple", windows)))]
    {
        unsafe extern "C" {
            fn __clear_cache(start: *const u8, end: *const u8);
        }
        // SAFETY: the range is mapped, and the call changes none of its bytes.
        unsafe { __clear_cache(code.as_ptr(), code.as_ptr_range().end) };
    }
}
