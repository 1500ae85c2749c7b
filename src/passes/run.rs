//! The passes' names, the settings that choose which passes run, and [`Run`], which applies the chosen ones to a
//! stencil.

use crate::Problem;
use crate::stencil::Stencil;

/// How much the passes may change. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Jumps, the order of blocks, and AArch64's loads of constants.
    Jumps,
    /// Any instruction may be removed, moved or rewritten. This pays only with a contract or in the split layout.
    Work,
    /// Also the changes that need our own patcher: formulas, variants and a cold section.
    Split,
}

/// A pass that `--skip` can leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Hints,
    Direct,
    Thread,
    Unreachable,
    Constants,
    Duplicate,
    Fold,
    Variants,
    Offsets,
    Copies,
    Dead,
    Sink,
    Coalesce,
    Hoist,
    Split,
    Arms,
    Pushes,
    Layout,
}

impl Pass {
    /// Each pass with its name and the lowest level at which it runs, in the order in which the passes first run. The
    /// enum must have the same order, since it indexes this table.
    const TABLE: &[(Pass, &str, Level)] = &[
        (Pass::Hints, "hints", Level::Split),
        (Pass::Direct, "direct", Level::Jumps),
        (Pass::Thread, "thread", Level::Jumps),
        (Pass::Unreachable, "unreachable", Level::Jumps),
        (Pass::Constants, "constants", Level::Jumps),
        (Pass::Duplicate, "duplicate", Level::Work),
        (Pass::Fold, "fold", Level::Split),
        (Pass::Variants, "variants", Level::Split),
        (Pass::Offsets, "offsets", Level::Work),
        (Pass::Copies, "copies", Level::Work),
        (Pass::Dead, "dead", Level::Work),
        (Pass::Sink, "sink", Level::Work),
        (Pass::Coalesce, "coalesce", Level::Work),
        (Pass::Hoist, "hoist", Level::Work),
        (Pass::Split, "split", Level::Split),
        (Pass::Arms, "arms", Level::Split),
        (Pass::Pushes, "pushes", Level::Work),
        (Pass::Layout, "layout", Level::Jumps),
    ];

    /// The names of passes that no longer exist. A stored `stencilopt.toml` may still skip them.
    pub const RETIRED: [&str; 2] = ["select", "share"];

    pub fn all() -> impl DoubleEndedIterator<Item = Pass> {
        Pass::TABLE.iter().map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        Pass::TABLE[self as usize].1
    }

    fn level(self) -> Level {
        Pass::TABLE[self as usize].2
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassSet(u32);

impl PassSet {
    pub const ALL: PassSet = PassSet(u32::MAX);

    /// The set of the passes with these names. A retired name is ignored, and an unknown one is an error.
    pub fn named(names: &[String]) -> Result<PassSet, Problem> {
        let mut current = names.iter().filter(|name| !Pass::RETIRED.contains(&name.as_str()));
        current.try_fold(PassSet::default(), |set, name| match Pass::all().find(|pass| pass.name() == name) {
            Some(pass) => Ok(set.with(pass)),
            None => Err(Problem::UnknownPass(name.clone())),
        })
    }

    pub fn with(self, pass: Pass) -> PassSet {
        PassSet(self.0 | 1 << pass as u32)
    }
}

/// Which passes run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    pub skipped: PassSet,
}

impl Settings {
    pub fn runs(self, pass: Pass) -> bool {
        pass.level() <= self.level && self.skipped.with(pass) != self.skipped
    }
}

/// What has just happened to one form of a stencil. The general form comes first, and then each variant.
#[derive(Clone, Copy)]
pub enum Event {
    Started,
    /// A pass has run. `None` stands for a step that cannot be skipped.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the reports name passes"))]
    Ran(Option<Pass>),
    /// The form is finished, and will be written.
    Kept,
}

/// One run of the pipeline over one form of a stencil.
pub struct Run<'r> {
    pub stencil: &'r mut Stencil,
    pub settings: Settings,
    /// Called with the stencil after each step.
    pub observer: &'r mut dyn FnMut(Event, &Stencil),
}

impl Run<'_> {
    /// Runs `body` as a part of `pass` and returns its result, or `None` if the settings leave that pass out.
    pub fn pass<R>(&mut self, pass: Pass, body: impl FnOnce(&mut Stencil) -> R) -> Option<R> {
        self.pass_at(pass.level(), pass, body)
    }

    /// Like [`Run::pass`], but also skips `body` if the settings' level is below `level`.
    pub fn pass_at<R>(&mut self, level: Level, pass: Pass, body: impl FnOnce(&mut Stencil) -> R) -> Option<R> {
        if level > self.settings.level || !self.settings.runs(pass) {
            return None;
        }
        let found = body(self.stencil);
        (self.observer)(Event::Ran(Some(pass)), self.stencil);
        Some(found)
    }

    /// Runs a step that `--skip` cannot leave out, since the output or other passes need it at `level` and above.
    pub fn required(&mut self, level: Level, body: fn(&mut Stencil)) {
        if level <= self.settings.level {
            body(self.stencil);
            (self.observer)(Event::Ran(None), self.stencil);
        }
    }
}
