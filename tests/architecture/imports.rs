//! Finds which source files of a crate import which.
//!
//! An import leads to the file that defines the item, past any re-export. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree, Visibility};

/// The names in a path. That of a module starts below `crate`.
type Path = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    lines: usize,
    /// What each `use` calls its item, and the item's path as written. A glob is called `*`.
    uses: Vec<(String, Path)>,
    /// The paths that its own code depends on, as written.
    mentions: Vec<Path>,
}

pub struct Crate {
    modules: BTreeMap<Path, Module>,
}

/// Returns the text of a file, given its path below `src`.
pub type Reader<'r> = &'r dyn Fn(&str) -> Option<String>;

fn flatten(tree: &UseTree, mut path: Path, found: &mut Vec<(String, Path)>) {
    let (name, alias) = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return flatten(&step.tree, path, found);
        }
        UseTree::Group(group) => return group.items.iter().for_each(|tree| flatten(tree, path.clone(), found)),
        UseTree::Glob(_) => return found.push(("*".to_owned(), path)),
        UseTree::Name(it) => (&it.ident, None),
        UseTree::Rename(it) => (&it.ident, Some(it.rename.to_string())),
    };
    if name != "self" {
        path.push(name.to_string());
    }
    found.push((alias.unwrap_or_else(|| path.last().unwrap().clone()), path));
}

/// Adds each path in `tokens`. Working on tokens also finds those in macros, and in a `use` within a function.
fn paths_in(tokens: TokenStream, prefix: &[String], found: &mut Vec<Path>) {
    let (mut path, mut colons, mut follows_dot) = (Path::new(), 0, false);
    for token in tokens {
        match &token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => colons += 1,
            TokenTree::Ident(name) if colons == 2 => {
                path.push(name.to_string());
                colons = 0;
            }
            _ => {
                // The path in `pub(super)` is no import.
                if let TokenTree::Group(group) = &token
                    && path != ["pub"]
                {
                    paths_in(group.stream(), if colons == 2 { &path } else { &[] }, found);
                }
                found.push(std::mem::take(&mut path));
                if let (TokenTree::Ident(name), false) = (&token, follows_dot) {
                    path = [prefix, &[name.to_string()]].concat();
                }
                colons = 0;
            }
        }
        follows_dot = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '.' && mark.spacing() == proc_macro2::Spacing::Alone);
    }
    found.push(path);
}

fn is_test(attributes: &[syn::Attribute]) -> bool {
    let text = |attribute: &syn::Attribute| attribute.to_token_stream().to_string().replace(' ', "");
    attributes.iter().map(text).any(|text| text.starts_with("#[cfg(test") || text.starts_with("#[cfg(all(test"))
}

impl Crate {
    pub fn read(reader: Reader) -> Crate {
        let mut all = Crate { modules: BTreeMap::new() };
        all.add(Path::new(), reader);
        all
    }

    fn add(&mut self, path: Path, reader: Reader) {
        let stem = if path.is_empty() { "lib".to_owned() } else { path.join("/") };
        let candidates = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
        let (text, file) = candidates.into_iter().find_map(|file| Some((reader(&file)?, file))).expect(&stem);
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines().count();
        let mut module = Module { file, lines, ..Module::default() };
        for item in syn::parse_file(&text).expect(&stem).items {
            match item {
                Item::Mod(child) if is_test(&child.attrs) => {}
                Item::Mod(child) if child.content.is_none() => {
                    self.add([&path[..], &[child.ident.to_string()]].concat(), reader)
                }
                Item::Use(import) => {
                    let start = module.uses.len();
                    flatten(&import.tree, Path::new(), &mut module.uses);
                    if matches!(import.vis, Visibility::Inherited) {
                        module.mentions.extend(module.uses[start..].iter().map(|(_, path)| path.clone()));
                    }
                }
                item => paths_in(item.to_token_stream(), &[], &mut module.mentions),
            }
        }
        self.modules.insert(path, module);
    }

    /// The module that defines what `path` names in the module `from`, or else the path into another crate.
    fn resolve(&self, from: &[String], path: &[String]) -> Result<Path, Path> {
        let Some((first, rest)) = path.split_first() else { return Ok(from.to_vec()) };
        let child = [from, std::slice::from_ref(first)].concat();
        let imported = self.modules[from].uses.iter().find(|(name, path)| name == first && path.len() > 1);
        match (first.as_str(), imported) {
            ("std" | "core" | "alloc", _) => Err(path.to_vec()),
            ("crate", _) => self.resolve(&[], rest),
            ("self", _) if !rest.is_empty() => self.resolve(from, rest),
            ("super", _) => self.resolve(&from[..from.len().saturating_sub(1)], rest),
            // A function or a variable may have the name of a module.
            _ if self.modules.contains_key(&child) && !rest.is_empty() => self.resolve(&child, rest),
            (_, Some((_, original))) if original[0] != *first || self.modules.contains_key(&child) => {
                self.resolve(from, &[original, rest].concat())
            }
            _ if self.modules.contains_key(&child) => Err(path.to_vec()),
            _ => Ok(from.to_vec()),
        }
    }

    fn resolved(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = Result<Path, Path>>)> {
        self.modules.iter().map(move |(path, module)| {
            let globs =
                module.uses.iter().filter(|(name, _)| name == "*").map(|(_, path)| [path, &["*".into()][..]].concat());
            (&*module.file, module.mentions.iter().cloned().chain(globs).map(move |it| self.resolve(path, &it)))
        })
    }

    /// Each file, with the other files whose items it uses.
    pub fn imports(&self) -> BTreeMap<&str, BTreeSet<&str>> {
        let file = |path: Path| &*self.modules[&path].file;
        self.resolved().map(|(from, all)| (from, all.flatten().map(file).filter(|&to| to != from).collect())).collect()
    }

    /// The files that use this module of the standard library.
    pub fn users_of_std(&self, module: &str) -> BTreeSet<&str> {
        let is_it = |found: Result<Path, Path>| found.is_err_and(|path| path.len() > 1 && path[..2] == ["std", module]);
        self.resolved().filter_map(|(file, mut all)| all.any(is_it).then_some(file)).collect()
    }

    /// Each file with its number of lines, comments included.
    pub fn sizes(&self) -> impl Iterator<Item = (&str, usize)> {
        self.modules.values().map(|module| (&*module.file, module.lines))
    }
}

/// The files that `start` imports, directly or not.
fn reached<'f>(imports: &BTreeMap<&'f str, BTreeSet<&'f str>>, start: &str) -> BTreeSet<&'f str> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(&imports[start]));
    while let Some(&file) = pending.pop() {
        if found.insert(file) {
            pending.extend(&imports[file]);
        }
    }
    found
}

/// Each import that lies on a ring.
pub fn rings<'f>(imports: &BTreeMap<&'f str, BTreeSet<&'f str>>) -> Vec<(&'f str, &'f str)> {
    let edges = imports.iter().flat_map(|(&from, all)| all.iter().map(move |&to| (from, to)));
    edges.filter(|&(from, to)| reached(imports, to).contains(from)).collect()
}

#[test]
fn imports_are_seen_through_re_exports_and_in_code_and_macros() {
    let files = BTreeMap::from([
        ("lib.rs", "mod a; mod b; mod c; mod d; pub use b::Thing as Public;"),
        ("a.rs", "use crate::Public; fn f() { println!(\"{}\", super::c::g()); use std::{fs}; }"),
        ("b/mod.rs", "mod inner; pub use inner::Thing; #[cfg(test)] mod tests;"),
        ("b/inner.rs", "use crate::{a, d::*}; pub struct Thing; fn h() { a::f() }"),
        ("c.rs", "pub fn g() {}"),
        ("d.rs", ""),
    ]);
    let all = Crate::read(&|file| files.get(file).map(|text| text.to_string()));
    let imports = all.imports();
    assert_eq!(imports["a.rs"], BTreeSet::from(["b/inner.rs", "c.rs"]));
    assert_eq!(imports["b/inner.rs"], BTreeSet::from(["a.rs", "d.rs"]));
    assert_eq!(rings(&imports), [("a.rs", "b/inner.rs"), ("b/inner.rs", "a.rs")]);
    assert_eq!(all.users_of_std("fs"), BTreeSet::from(["a.rs"]));
}
