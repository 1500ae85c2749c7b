//! The report as one self-contained HTML page.
//!
//! The page holds a summary for its table, and each stencil's JSON in an element of its own, which is parsed only when
//! the stencil is opened. Text from the input is written only as JSON, and the scripts put it only in text nodes, so it
//! is never read as HTML.

use serde::Serialize;
use serde_json::json;

use super::model::{Proof, StencilReport};

pub fn print(stencils: &[StencilReport]) -> String {
    let summary = stencils.iter().map(|stencil| {
        json!({
            "name": stencil.name,
            "file": stencil.file,
            "proved": matches!(stencil.proof, Proof::Proved),
            "before": stencil.before.cost,
            "after": stencil.after[0].listing.cost,
            "gain": stencil.after[0].gain,
            "advice": stencil.advice.iter().map(|advice| advice.topic).collect::<Vec<_>>(),
        })
    });
    let mut page = include_str!("page.html").replacen("/* style */", include_str!("page.css"), 1);
    page += &data("summary", &summary.collect::<Vec<_>>());
    page.extend(stencils.iter().enumerate().map(|(index, stencil)| data(&format!("stencil-{index}"), stencil)));
    let scripts =
        [include_str!("dom.js"), include_str!("graph.js"), include_str!("detail.js"), include_str!("table.js")];
    page + "<script>\n\"use strict\";\n" + &scripts.concat() + "</script>\n"
}

/// A `<script>` element that holds `value` as JSON. Each `<` is escaped, so nothing in the JSON can close the element.
fn data(id: &str, value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("all keys are strings").replace('<', "\\u003c");
    format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n")
}
