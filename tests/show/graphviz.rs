//! Graphviz reads the DOT as it is meant.

use crate::*;

/// The graph as Graphviz lays it out.
fn laid_out(dot: &str) -> Value {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("graph.dot"), dot).unwrap();
    let output = Command::new("dot").arg("-Tjson").arg(folder.path().join("graph.dot")).output();
    serde_json::from_str(&printed(output.expect("graphviz is missing; run scripts/install-tools"))).unwrap()
}

/// The lines that are drawn in each node.
fn nodes(graph: &Value) -> Vec<Vec<&str>> {
    let nodes = list(&graph["objects"]).iter().filter(|object| object.get("pos").is_some());
    nodes.map(|node| list(&node["_ldraw_"]).iter().filter_map(|step| step["text"].as_str()).collect()).collect()
}

#[test]
fn the_graph_has_the_blocks_and_edges_of_each_form() {
    let arguments = ["show", "stencils/aarch64-unknown-linux-gnu", "--layout=split", "--format"];
    let graph = laid_out(&run(&[&arguments[..], &["dot"]].concat()));
    let model: Value = serde_json::from_str(&run(&[&arguments[..], &["json"]].concat())).unwrap();
    let forms = list(&model["stencils"]).iter().flat_map(|stencil| list(&stencil["after"]));
    let blocks: Vec<_> = forms.flat_map(|form| list(&form["blocks"])).collect();
    let edges: Vec<_> = blocks.iter().flat_map(|block| list(&block["edges"])).collect();
    assert_eq!(list(&graph["objects"]).iter().filter(|node| node["shape"] == "box").count(), blocks.len());
    assert_eq!(list(&graph["edges"]).len(), edges.len());
    let thick = list(&graph["edges"]).iter().filter(|edge| edge["penwidth"] == "2").count();
    assert!(thick > 0 && thick == edges.iter().filter(|edge| edge["hot"] == true).count());
}

#[test]
fn symbols_and_comments_stay_text() {
    let graph = laid_out(&run(&["show", AWKWARD, "--format=dot"]));
    let nodes = nodes(&graph);
    assert_eq!(nodes.len(), 4, "{nodes:#?}");
    assert_eq!(nodes[0][1], r#"  movabsq $"_JIT_<img src=x onerror=alert(1)>\u{1b}[31m", %rax"#);
    let comment = r#"# </script><script>alert(2)</script><!-- "]; x [label="y \N \l &amp; \u{1b}]0;title\u{7} \u{9b}2J \u{202e} � end\"#;
    assert_eq!(nodes[0][2], format!("  cmpq %rax, %r14  {comment}"));
    assert!(nodes.contains(&vec![r"<i>&lt;\u{1b}[2J"]), "{nodes:#?}");
}

#[test]
fn a_long_block_is_not_too_long_for_it() {
    let code = format!("{}jmp _JIT_CONTINUE", "incq 12345678(%r12)|".repeat(1000));
    assert_eq!(nodes(&laid_out(&show(&code, &[X64, "--format=dot"])))[0].len(), 1001);
}
