//! Any bytes, given to extraction as the assembler's object. The first byte picks the stencil that it is said to hold.

use std::sync::LazyLock;

use stencilopt::internals::Extraction;
use stencilopt::{Layout, Options, optimize};
use testkit::symbols::assemble;

static STENCILS: LazyLock<Vec<(String, Extraction)>> = LazyLock::new(|| {
    let options = Options { layout: Layout::Split, ..Options::default() };
    let optimized = crate::samples().map(|text| optimize(&text, &options).expect("samples are optimized"));
    optimized.map(|it| (it.target.to_string(), Extraction::new(&it).expect("the entry is defined"))).collect()
});

/// The true object of each sample stencil, in the split layout.
pub fn seeds() -> Vec<Vec<u8>> {
    let objects = STENCILS.iter().map(|(triple, stencil)| assemble(triple, &stencil.assembly()).expect("it assembles"));
    objects.zip(0..).map(|(object, number)| [vec![number], object].concat()).collect()
}

/// The object is refused, or gives tables in each language.
pub fn check(input: &[u8]) -> bool {
    let Some((&number, object)) = input.split_first() else { return false };
    STENCILS[usize::from(number) % STENCILS.len()].1.tables(object).is_some()
}
