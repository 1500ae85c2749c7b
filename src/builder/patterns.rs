//! The names of stencils, exits and holes: the user's or CPython's, together with those of our header and macros.

use crate::arena::Id;
use crate::asm::{Definition, Expr, Kind, Source};
use crate::convention::is_continuation_label;
use crate::extract::PROBE;
use crate::{Names, Pattern, Stencil};

const ENTRY: &str = "_JIT_ENTRY";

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
    // A list of mangled names may be no regular expression. Such a file is not of our header's making.
    let either = |given: &Pattern, ours: &str| format!("{given}|{ours}").parse().unwrap_or_else(|_| given.clone());
    Names {
        entry: either(&names.entry, &format!("{ENTRY}_*|{PROBE}*")),
        continuation: names.continuation.clone(),
        exits: either(&names.exits, "_JIT_EXIT_*"),
    }
}

/// The stencils of a file that is already optimized, if it has some and a continuation label follows each.
pub fn ended_stencils(source: &Source, entry: &Pattern) -> Option<Vec<Stencil>> {
    let symbols = &source.symbols;
    let spelled = |symbol| String::from_utf8_lossy(&symbols[symbol].name).into_owned();
    let is_entry =
        |symbol| entry.matches(symbols.c_name(symbol)) && !symbols.c_name(symbol).starts_with(PROBE.as_bytes());
    let starts = symbols.entries().filter(|&(symbol, _)| is_entry(symbol)).filter_map(|(symbol, _)| {
        let Definition::Label(start) = symbols[symbols.resolve(Expr::of(symbol)).symbol?].definition else {
            return None;
        };
        Some((symbol, start))
    });
    let stencils = starts.map(|(symbol, start)| {
        let later = source
            .statements
            .iter()
            .skip(start.index() + 1)
            .filter(|it| it.section == source.statements[start].section);
        let mut labels = later.filter_map(|it| if let Kind::Label(label) = it.kind { Some(label) } else { None });
        let is_end = |&label: &_| is_continuation_label(source.target, &symbols[label].name);
        let end = labels.find(|label| is_end(label) || is_entry(*label)).filter(is_end)?;
        Some(Stencil { name: symbols.display(symbol), symbol: spelled(symbol), end_label: spelled(end), costs: None })
    });
    stencils.collect::<Option<Vec<_>>>().filter(|stencils| !stencils.is_empty())
}
