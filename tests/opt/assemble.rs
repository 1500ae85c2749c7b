//! What an assembler makes of an output.

use stencilopt::Optimized;
use testkit::symbols::Symbols;
use testkit::target::Arch;
use testkit::tool;

fn gnu(triple: &str, text: &[u8]) -> Result<Vec<u8>, String> {
    let object = tempfile::NamedTempFile::new().unwrap();
    tool::run(Arch::of(triple).gnu_tool("as").arg("-o").arg(object.path()), text)
}

/// Each assembler that takes the input takes the output, and one does. With LLVM's, the output has no new undefined
/// symbol, its global symbols stay in code, and a lone entry is first.
pub fn check(triple: &str, input: &[u8], output: &Optimized) -> Result<(), String> {
    let is_for_gnu = triple.contains("linux") && gnu(triple, input).is_ok();
    if is_for_gnu {
        gnu(triple, &output.text)?;
    }
    let before = match Symbols::of(triple, &String::from_utf8_lossy(input)) {
        Err(_) if is_for_gnu => return Ok(()),
        before => before.map_err(|error| format!("the input does not assemble: {error}"))?,
    };
    let after = Symbols::of(triple, &String::from_utf8_lossy(&output.text))?;
    if let Some(gained) = after.undefined.difference(&before.undefined).next() {
        return Err(format!("{gained} is undefined in the output only"));
    }
    if let Some(lost) = before.global_code.keys().find(|&name| !after.global_code.contains_key(name)) {
        return Err(format!("{lost} is no longer a global symbol in code"));
    }
    match &output.stencils[..] {
        [lone] if after.global_code.get(&lone.symbol).is_none_or(|entry| entry.bytes_before != 0) => {
            Err("the entry is not global and first".to_owned())
        }
        _ => Ok(()),
    }
}
