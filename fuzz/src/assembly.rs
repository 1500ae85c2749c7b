//! Any bytes, read as assembly.

use stencilopt::internals::reprint;
use stencilopt::{Layout, Options, lift, optimize};

/// The sample stencils.
pub fn seeds() -> Vec<Vec<u8>> {
    crate::samples().collect()
}

/// What is read prints back as it was. It is then lifted and optimized in both layouts, or refused with a message.
/// Nonsense that no assembler takes need not prove, so a fallback is no fault here.
pub fn check(input: &[u8]) -> bool {
    if let Ok([kept, printed]) = reprint(input, None) {
        let text = input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input);
        assert!(kept.strip_prefix(text).is_some_and(|end| end.trim_ascii().is_empty()), "it prints differently");
        _ = reprint(&printed, None);
    }
    lift(input, &Options::default()).into_iter().flatten().for_each(|function| assert_eq!(function.check(), Ok(())));
    let is_taken = [Layout::Inline, Layout::Split].map(|layout| {
        let optimized = optimize(input, &Options { layout, measures: true, ..Options::default() });
        optimized.map_err(|error| assert!(error.render("input.s").contains(error.problem().help()))).is_ok()
    });
    is_taken.contains(&true)
}
