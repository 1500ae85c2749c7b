//! Any text, read as IR.

use stencilopt::ir::Function;

/// The sample stencils, lifted.
pub fn seeds() -> Vec<Vec<u8>> {
    let lifted = crate::samples().flat_map(|text| stencilopt::lift(&text, &Default::default()).expect("samples lift"));
    lifted.map(|function| function.to_string().into_bytes()).collect()
}

/// The text is refused with a message, by the parser or the checker, or else prints as text that reads the same.
pub fn check(input: &[u8]) -> bool {
    let parsed = String::from_utf8_lossy(input).parse::<Function>().map_err(|error| error.to_string());
    let Ok(function) = parsed else { return false };
    let printed = function.to_string();
    if function.check().map_err(|fault| fault.to_string()).is_err() {
        return false;
    }
    let again: Function = printed.parse().unwrap_or_else(|error| panic!("{error}\n{printed}"));
    assert_eq!((again.check(), again.to_string()), (Ok(()), printed));
    true
}
