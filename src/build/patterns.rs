//! The names of stencils, exits and holes: the user's or CPython's, together with those of our header and macros.

use super::probes::PROBE;
use crate::abi::labels::{COLD_PART, ENTRY, variant_of};
use crate::asm::{Definition, Expr, Source};
use crate::tables::extract::end_label;
use crate::{Build, Names, Pattern, PatternCheck, PatternUse, Stencil, Target};

/// What the function `symbol` of the file `stem` is called in the tables, unless it is the header's probe.
pub fn stencil_name(symbol: &str, stem: &str) -> Option<String> {
    let name = match symbol.strip_prefix(ENTRY) {
        Some("") => stem,
        Some(rest) => rest.strip_prefix('_').unwrap_or(symbol),
        None => symbol,
    };
    (!symbol.starts_with(PROBE)).then(|| name.to_owned())
}

/// The probe counts as an entry, so that a file with one stencil of ours keeps its helpers out of the hot code too.
pub fn with_ours(names: &Names) -> Names {
    Names {
        entry: either(&names.entry, &format!("{ENTRY}_*|{PROBE}*")),
        continuation: names.continuation.clone(),
        exits: either(&names.exits, "_JIT_EXIT_*"),
    }
}

/// Matches the stencils and exits of our header by their plain names too.
pub fn with_plain_names(given: &Pattern) -> Pattern {
    either(given, &format!("({ENTRY}|_JIT_EXIT)_({given})"))
}

/// The check of the patterns that the user has given. `names` include ours.
pub fn check(build: &Build, target: Option<Target>, names: &Names) -> PatternCheck {
    let mut check = PatternCheck::of_names(target, names);
    check.watch_names(&build.names);
    build.holes.iter().for_each(|holes| check.watch(PatternUse::Hole, holes, Pattern::clone));
    build.narrowed.iter().for_each(|(narrowed, _)| check.watch(PatternUse::Narrowing, narrowed, with_plain_names));
    check
}

fn either(given: &Pattern, ours: &str) -> Pattern {
    // A list of mangled names may be no regular expression. Such a file is not of our header's making.
    format!("{given}|{ours}").parse().unwrap_or_else(|_| given.clone())
}

/// The stencils of a file that is already optimized, if it has some and a continuation label follows each.
pub fn ended_stencils(source: &Source, entry: &Pattern) -> Option<Vec<Stencil>> {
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
