//! The names of stencils, exits and holes: the user's or CPython's, together with those of our header and macros.

use super::probes::PROBE;
use crate::abi::labels::{COLD_PART, ENTRY, variant_of};
use crate::asm::{Definition, Expr, Source};
use crate::tables::extract::end_label;
use crate::{Build, Names, Pattern, PatternCheck, PatternUse, Stencil, Target};

/// The name in the tables of the function `symbol`, from a file whose name without extension is `stem`. `None` for a
/// probe.
pub fn stencil_name(symbol: &str, stem: &str) -> Option<String> {
    let name = match symbol.strip_prefix(ENTRY) {
        Some("") => stem,
        Some(rest) => rest.strip_prefix('_').unwrap_or(symbol),
        None => symbol,
    };
    (!symbol.starts_with(PROBE)).then(|| name.to_owned())
}

/// Extends `names` to match the stencils and exits of our header and macros. Probes count as entries, so that a file
/// with one such stencil is not a single-stencil file, whose helpers would stay in the hot code.
pub fn with_ours(names: &Names) -> Names {
    Names {
        entry: either(&names.entry, &format!("{ENTRY}_*|{PROBE}*")),
        continuation: names.continuation.clone(),
        exits: either(&names.exits, "_JIT_EXIT_*"),
    }
}

/// Extends `given` so that it also matches our header's stencils and exits by their names without the `_JIT_` prefixes.
pub fn with_plain_names(given: &Pattern) -> Pattern {
    either(given, &format!("({ENTRY}|_JIT_EXIT)_({given})"))
}

/// Makes the check that finds which of the user's patterns match nothing. `names` is the result of [`with_ours`].
pub fn check(build: &Build, target: Option<Target>, names: &Names) -> PatternCheck {
    let mut check = PatternCheck::of_names(target, names);
    check.watch_names(&build.names);
    build.holes.iter().for_each(|holes| check.watch(PatternUse::Hole, holes, Pattern::clone));
    build.narrowed.iter().for_each(|(narrowed, _)| check.watch(PatternUse::Narrowing, narrowed, with_plain_names));
    check
}

fn either(given: &Pattern, ours: &str) -> Pattern {
    // A list of mangled names may not be a valid regular expression. A file with such names does not use our header, so
    // `given` is enough.
    format!("{given}|{ours}").parse().unwrap_or_else(|_| given.clone())
}

/// The stencils of a file that is already optimized. `None` if there are none, or if a stencil has no end label.
pub fn optimized_stencils(source: &Source, entry: &Pattern) -> Option<Vec<Stencil>> {
    let symbols = &source.symbols;
    let spelled = |symbol| String::from_utf8_lossy(&symbols[symbol].name).into_owned();
    let is_entry = |symbol| {
        let name = symbols.c_name(symbol);
        let is_part = name.ends_with(COLD_PART.as_bytes()) || variant_of(name).is_some();
        entry.matches(name) && !name.starts_with(PROBE.as_bytes()) && !is_part
    };
    let starts = symbols.entries().filter(|&(symbol, _)| is_entry(symbol)).filter_map(|(symbol, _)| {
        let Definition::Label(start) = symbols[symbols.resolve(Expr::of(symbol)).symbol?].definition else {
            return None;
        };
        Some((symbol, start))
    });
    let stencils = starts.map(|(symbol, start)| {
        let end = end_label(source, start, is_entry)?;
        Some(Stencil { name: symbols.display(symbol), symbol: spelled(symbol), end_label: spelled(end), costs: None })
    });
    stencils.collect::<Option<Vec<_>>>().filter(|stencils| !stencils.is_empty())
}
