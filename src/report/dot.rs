//! The optimized stencils as a Graphviz graph, with a cluster for each form.
//!
//! Nodes are named by numbers, and text from the input appears only in quoted labels, so it cannot be read as Graphviz
//! syntax.

use std::fmt::{Result, Write};

use rustc_hash::FxHashMap;

use super::model::{BlockReport, Chance, EdgeKind, Heat, Listing, StencilReport};

const HOT: &str = "#d9480f";
/// The most characters in one quoted string. Graphviz refuses a string of more than 16,384 bytes, but can concatenate
/// shorter ones.
const MAX_PART: usize = 1000;

pub fn print(stencils: &[StencilReport]) -> String {
    let mut out = String::from("digraph stencils {\n");
    out += "  graph [fontname=\"sans-serif\", color=\"#ced4da\", style=rounded];\n";
    out += "  node [fontname=\"monospace\", fontsize=10, shape=box, style=\"rounded,filled\", fillcolor=white];\n";
    out += "  edge [fontname=\"sans-serif\", fontsize=9, color=\"#868e96\"];\n";
    let forms = stencils.iter().flat_map(|stencil| stencil.after.iter().enumerate().map(move |form| (stencil, form)));
    for (number, (stencil, (index, form))) in forms.enumerate() {
        let title = if index == 0 { stencil.name.clone() } else { format!("{}, variant {index}", stencil.name) };
        cluster(&mut out, number, &title, &form.listing).expect("a string takes any text");
    }
    out + "}\n"
}

/// A quoted label that shows `lines` literally, with Graphviz's escapes and entities disabled. `line_end` follows each
/// line.
fn label(lines: impl IntoIterator<Item = String>, line_end: &str) -> String {
    let mut parts = Vec::new();
    for line in lines {
        let characters: Vec<_> = line.chars().collect();
        let escape =
            |part: &[char]| String::from_iter(part).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        parts.extend(characters.chunks(MAX_PART).map(escape));
        parts.last_mut().into_iter().for_each(|last| last.push_str(line_end));
    }
    format!("\"{}\"", parts.join("\" + \""))
}

/// The attributes of a block's node.
fn node(block: &BlockReport) -> String {
    let heading = format!("{}  {}", block.name, Chance(block.frequency));
    let code = block.lines.iter().map(|line| match &line.comment {
        Some(comment) => format!("  {}  {comment}", line.text),
        None => format!("  {}", line.text),
    });
    let (colour, fill) = match block.heat {
        Heat::Hot => (HOT, "#fff4e6"),
        Heat::Rare => ("#b08800", "#fff9db"),
        Heat::Cold => ("#1c7ed6", "#e7f5ff"),
    };
    let text = label([heading].into_iter().chain(block.why.iter().map(|why| format!("({why})"))).chain(code), "\\l");
    format!("label={text}, color=\"{colour}\", fillcolor=\"{fill}\"")
}

fn cluster(out: &mut String, number: usize, title: &str, listing: &Listing) -> Result {
    writeln!(out, "  subgraph cluster_{number} {{\n    label={};", label([title.to_owned()], ""))?;
    let mut nodes = FxHashMap::default();
    for (index, block) in listing.blocks.iter().enumerate() {
        nodes.insert((true, &block.name), index);
        writeln!(out, "    n{number}_{index} [{}];", node(block))?;
    }
    for (from, edge) in
        listing.blocks.iter().enumerate().flat_map(|(index, block)| block.edges.iter().map(move |edge| (index, edge)))
    {
        let count = nodes.len();
        let to = *nodes.entry((edge.kind == EdgeKind::Block, &edge.to)).or_insert(count);
        if to == count {
            writeln!(out, "    n{number}_{to} [shape=oval, label={}];", label([edge.to.clone()], ""))?;
        }
        let odds = if listing.blocks[from].edges.len() > 1 { format!(" {}", edge.chance) } else { String::new() };
        let line = if edge.jumps { "dashed" } else { "solid" };
        let emphasis = if edge.hot { format!(", color=\"{HOT}\", penwidth=2, weight=8") } else { String::new() };
        writeln!(out, "    n{number}_{from} -> n{number}_{to} [label=\"{odds}\", style={line}{emphasis}];")?;
    }
    writeln!(out, "  }}")
}
