//! The report on a stencil, as plain data. Every format is printed from these types, and the JSON is their
//! serialization.
//!
//! No string here holds a control character: see [`printable`].

use std::fmt;

use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct StencilReport {
    /// The file's name without its extension if the file holds no other stencil, and otherwise the symbol.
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
    pub after: Vec<FormReport>,
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub enum Proof {
    Proved,
    /// The proof of the fully optimized stencil failed. A less optimized one is shown, which is proved.
    FellBack {
        why: String,
    },
}

#[derive(Serialize)]
pub struct Advice {
    pub topic: Topic,
    /// The line of the input that the advice is about.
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
pub struct FormReport {
    /// What must hold of the holes for a variant to be used.
    pub conditions: Vec<String>,
    /// The share of the expected instructions and taken jumps that optimizing has removed.
    #[serde(serialize_with = "rounded")]
    pub gain: f64,
    #[serde(flatten)]
    pub listing: Listing,
    pub rows: Vec<DiffRow>,
}

#[derive(Clone, Serialize)]
pub struct Listing {
    /// `None` for a stencil that is kept as it was written, whose cost is not known.
    pub cost: Option<Cost>,
    pub blocks: Vec<BlockReport>,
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
pub struct BlockReport {
    /// The block's name, which is the same in the listings before and after.
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub heat: Heat,
    pub region: Banner,
    /// How often it runs for each run of the stencil.
    #[serde(serialize_with = "rounded")]
    pub frequency: f64,
    /// Why it is rare or cold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    pub lines: Vec<ListingLine>,
    pub edges: Vec<EdgeReport>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heat {
    /// On a usual path to the continuation.
    Hot,
    /// On a path to the continuation that seldom runs.
    Rare,
    /// On no path to the continuation.
    Cold,
}

/// The banner that `opt` prints above a block.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Banner {
    Hot,
    Cold,
}

#[derive(Clone, Default, Serialize)]
pub struct ListingLine {
    pub text: String,
    /// The line of the input that the instruction comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The parts of the text that the patcher fills in, in their order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<String>,
    /// The destination of a jump or a branch. `text` ends with this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "goal")]
    pub destination: Option<String>,
    /// For a branch, the chance that it is taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<Chance>,
    /// Why a branch has its odds. `None` if they are even, or if the rarer destination is a side exit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}

#[derive(Clone, Serialize)]
pub struct EdgeReport {
    pub to: String,
    pub kind: EdgeKind,
    pub chance: Chance,
    /// Whether following the edge takes a jump or a branch, rather than falling through.
    pub jumps: bool,
    /// Whether the edge is on the hot path.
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
pub struct DiffRow {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<ListingPosition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<ListingPosition>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<PassChange>,
}

/// The index of a block in its listing, and the index of one of its lines, or `None` for the block's heading.
pub type ListingPosition = (usize, Option<usize>);

/// What a pass did to a block or an instruction.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct PassChange {
    pub what: ChangeKind,
    pub pass: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind {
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

/// Serializes a number rounded to four decimal places.
fn rounded<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    // Adding zero turns -0.0 into 0.0.
    serializer.serialize_f64((number * 1e4).round() / 1e4 + 0.0)
}

impl ChangeKind {
    pub fn word(self) -> &'static str {
        match self {
            ChangeKind::Removed => "removed",
            ChangeKind::Added => "added",
            ChangeKind::Copied => "copied",
            ChangeKind::Rewritten => "rewritten",
            ChangeKind::Inverted => "inverted",
            ChangeKind::Moved => "moved",
            ChangeKind::SetApart => "set apart",
        }
    }
}

impl Serialize for ChangeKind {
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
    /// The share of the expected instructions and taken jumps that `after` saves.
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

/// Makes text from the input safe to print, by escaping control characters, line separators and bidirectional
/// overrides.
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
