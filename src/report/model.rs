//! What there is to say of a stencil, as plain data. Every format is printed from it, and the JSON is this very shape.
//!
//! No string here holds a control character: see [`printable`].

use std::fmt;

use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct StencilReport {
    /// The file's name without its extension if it holds no other stencil, and else the symbol.
    pub name: String,
    pub symbol: String,
    pub file: String,
    pub target: String,
    pub proof: Proof,
    pub holes: Vec<String>,
    pub exits: Vec<String>,
    pub advice: Vec<Advice>,
    pub before: Listing,
    /// The general form, and then the variants in the order that they are tried.
    pub after: Vec<Form>,
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub enum Proof {
    Proved,
    /// The best form did not prove. The one that is shown does.
    FellBack {
        why: String,
    },
}

#[derive(Serialize)]
pub struct Advice {
    pub topic: Topic,
    /// The line of the input that it is about.
    pub line: usize,
    pub finding: String,
    pub remedy: &'static str,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Frame,
    WideHole,
    Spill,
    Opaque,
    Kept,
}

#[derive(Serialize)]
pub struct Form {
    /// What must hold of the holes for a variant to be used.
    pub conditions: Vec<String>,
    /// The share of the expected instructions and taken jumps that is gone.
    #[serde(serialize_with = "rounded")]
    pub gain: f64,
    #[serde(flatten)]
    pub listing: Listing,
    pub rows: Vec<Row>,
}

#[derive(Clone, Serialize)]
pub struct Listing {
    /// A stencil that is kept as it is has no known cost.
    pub cost: Option<Cost>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Cost {
    pub bytes: u64,
    #[serde(serialize_with = "rounded")]
    pub instructions: f64,
    #[serde(serialize_with = "rounded")]
    pub taken_jumps: f64,
}

#[derive(Clone, Serialize)]
pub struct Block {
    /// The same before and after.
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub heat: Heat,
    pub region: Region,
    /// How often it runs for each run of the stencil.
    #[serde(serialize_with = "rounded")]
    pub frequency: f64,
    /// Why it is rare or cold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    pub lines: Vec<Line>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heat {
    /// On a usual way to the continuation.
    Hot,
    /// On an unusual one.
    Rare,
    /// On none.
    Cold,
}

/// The banner that `opt` prints above a block.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Region {
    Hot,
    Cold,
}

#[derive(Clone, Default, Serialize)]
pub struct Line {
    pub text: String,
    /// The line of the input that it comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The parts of the text that the patcher fills in, in their order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<String>,
    /// Where it jumps or branches to. The text ends in this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// The chance that it is taken, if it is a branch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<Chance>,
    /// Why it has those odds, unless that is plain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}

#[derive(Clone, Serialize)]
pub struct Edge {
    pub to: String,
    pub kind: EdgeKind,
    pub chance: Chance,
    /// Whether it takes a jump, rather than running on.
    pub jumps: bool,
    /// Whether it is a part of the hot path.
    pub hot: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum EdgeKind {
    Block,
    Continuation,
    Exit,
    /// A tail call, a return or a trap.
    Other,
}

/// One row of the two listings side by side.
#[derive(Serialize)]
pub struct Row {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Position>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

/// The index of a block in its listing, and that of one of its lines unless its heading is meant.
pub type Position = (usize, Option<usize>);

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Change {
    pub what: Action,
    pub pass: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Removed,
    Added,
    Copied,
    Rewritten,
    Inverted,
    Moved,
    SetApart,
}

#[derive(Clone, Copy, Serialize)]
pub struct Chance(#[serde(serialize_with = "rounded")] pub f64);

fn rounded<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    // Adding zero turns a negative one into a plain one.
    serializer.serialize_f64((number * 1e4).round() / 1e4 + 0.0)
}

impl Action {
    pub fn word(self) -> &'static str {
        match self {
            Action::Removed => "removed",
            Action::Added => "added",
            Action::Copied => "copied",
            Action::Rewritten => "rewritten",
            Action::Inverted => "inverted",
            Action::Moved => "moved",
            Action::SetApart => "set apart",
        }
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", (self.0 * 1000.0).round() / 10.0 + 0.0)
    }
}

impl Cost {
    pub fn gain(self, after: Cost) -> f64 {
        let work = |cost: Cost| cost.instructions + cost.taken_jumps;
        if work(self) > 0.0 { 1.0 - work(after) / work(self) } else { 0.0 }
    }
}

impl std::iter::Sum for Cost {
    fn sum<Costs: Iterator<Item = Cost>>(costs: Costs) -> Cost {
        costs.fold(Cost::default(), |sum, cost| Cost {
            bytes: sum.bytes + cost.bytes,
            instructions: sum.instructions + cost.instructions,
            taken_jumps: sum.taken_jumps + cost.taken_jumps,
        })
    }
}

/// Text from the input, with an escape for each character that could drive a terminal or turn the text around it.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for character in String::from_utf8_lossy(text.as_ref()).chars() {
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
