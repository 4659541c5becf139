//! Imports point one way. Each folder named here has its modules in layers, and may import only from lower ones.

use std::path::Path;

use syn::visit::{self, Visit};

/// The lowest layer is first. Modules joined by `|` share a layer and ignore each other, and those joined by `+` are one
/// whole. `*` stands for each game, and `_` for all that is not named, as one whole.
const LAYERS: &[(&str, &[&str])] = &[
    (
        "",
        &[
            "rules",
            "ai | session",
            "community | study",
            "store | picture | engine",
            "service | lab",
            "api | bot",
            "cli",
        ],
    ),
    ("rules", &["_", "*", "registry", "testing + conformance"]),
    (
        "ai",
        &[
            "analysis | features | levels | tunables | weights",
            "settings | profile | monitor | nnue",
            "plan",
            "search | book",
            "training",
            "engine",
            "*",
            "registry",
        ],
    ),
    (
        "ai/junqi",
        &[
            "terrain",
            "reach",
            "belief",
            "conventions | pincer | rescue | state",
            "network",
            "determinization",
            "set_up",
            "search | training",
        ],
    ),
];

/// What a module may not reach even though it is lower.
const FORBIDDEN: &[(&str, &str)] = &[
    ("community", "ai"),
    ("study", "session"),
    ("picture", "community"),
    ("engine", "community"),
    ("lab", "community"),
    ("store", "ai"),
    ("picture", "ai"),
    ("engine", "session"),
    ("lab", "session"),
    ("lab", "store"),
    ("lab", "picture"),
    ("service", "engine"),
    ("api", "store"),
    ("api", "engine"),
    ("api", "lab"),
    ("bot", "service"),
    ("bot", "store"),
];

type ModulePath = Vec<String>;

/// Every path that one file names outside its tests, from the crate's root.
struct Imports {
    module: ModulePath,
    paths: Vec<ModulePath>,
    /// The names that it hands on with `pub use`, and where they come from.
    exports: Vec<(String, ModulePath)>,
}

impl Imports {
    fn parse(module: ModulePath, source: &str) -> Self {
        let mut imports = Self { module, paths: Vec::new(), exports: Vec::new() };
        imports.visit_file(&syn::parse_file(source).unwrap());
        imports
    }

    fn absolute(&self, path: &[String]) -> ModulePath {
        let ups = path.iter().take_while(|name| *name == "super").count();
        match path[0].as_str() {
            "crate" => path[1..].to_vec(),
            "self" => [&self.module, &path[1..]].concat(),
            _ => [&self.module[..self.module.len() - ups], &path[ups..]].concat(),
        }
    }
}

fn leaves(tree: &syn::UseTree) -> Vec<ModulePath> {
    match tree {
        syn::UseTree::Path(path) => {
            leaves(&path.tree).into_iter().map(|rest| [vec![path.ident.to_string()], rest].concat()).collect()
        }
        syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        syn::UseTree::Glob(_) => vec![Vec::new()],
        syn::UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for path in leaves(&item.tree) {
            if !matches!(item.vis, syn::Visibility::Inherited) {
                self.exports.push((path[path.len() - 1].clone(), self.absolute(&path)));
            }
            self.paths.push(self.absolute(&path));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        if ["crate", "super"].contains(&names[0].as_str()) {
            self.paths.push(self.absolute(&names));
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }
}

fn read(path: &Path, module: ModulePath) -> Vec<Imports> {
    if module.last().is_some_and(|name| name == "tests") {
        Vec::new()
    } else if path.is_dir() {
        let child = |path: &Path| {
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            read(path, module.iter().cloned().chain((name != "mod" && name != "main").then_some(name)).collect())
        };
        path.read_dir().unwrap().flat_map(|entry| child(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        vec![Imports::parse(module, &std::fs::read_to_string(path).unwrap())]
    } else {
        Vec::new()
    }
}

fn sources() -> Vec<Imports> {
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new())
}

fn wrong_imports(files: &[Imports]) -> Vec<String> {
    let file = |module: &[String]| files.iter().find(|file| file.module == module);
    let is_game = |name: &str| ["rules", "ai"].iter().all(|room| file(&[room.to_string(), name.into()]).is_some());
    let mut wrong = Vec::new();
    for (folder, layers) in LAYERS {
        let folder: ModulePath = folder.split_terminator('/').map(String::from).collect();
        // The child of the folder that a path leads to, through the folder's `pub use` if need be.
        let child = |path: &[String]| {
            let name = path.strip_prefix(&folder[..])?.first()?;
            let export = file(&folder)?.exports.iter().find(|(exported, _)| exported == name);
            let name = export.and_then(|(_, source)| source.get(folder.len())).unwrap_or(name);
            file(&[&folder[..], std::slice::from_ref(name)].concat()).map(|_| name.clone())
        };
        let layer = |name: &str| {
            let named = |name: &str| layers.iter().position(|layer| layer.split(' ').any(|word| word == name));
            let layer = named(name).or_else(|| named(if is_game(name) { "*" } else { "_" }));
            layer.unwrap_or_else(|| panic!("give {name} a layer in tests/layers.rs"))
        };
        for (source, path) in files.iter().flat_map(|file| file.paths.iter().map(move |path| (file, path))) {
            let Some((from, to)) = child(&source.module).zip(child(path)) else { continue };
            let is_whole = layer(&from) == layer(&to) && layers[layer(&from)].contains(['_', '+']);
            let is_forbidden = folder.is_empty() && FORBIDDEN.contains(&(&from, &to));
            if from != to && !is_whole && (layer(&to) >= layer(&from) || is_forbidden) {
                wrong.push(format!("{} imports {}", source.module.join("::"), path.join("::")));
            }
        }
    }
    wrong
}

#[test]
fn no_import_points_the_wrong_way() {
    assert_eq!(wrong_imports(&sources()), [""; 0]);
}

#[test]
fn a_wrong_import_is_caught_however_it_is_written() {
    let mut files = sources();
    for (module, source) in [
        ("rules::seat", "use crate::{ai::Plan};"),
        ("rules::seat", "fn f() { super::xiangqi::f() }"),
        ("rules::seat", "use super::GAMES;"),
        ("ai::gomoku::vct", "use super::super::connect6::*;"),
        ("ai::search::root", "type T = crate::ai::Task;"),
        ("ai::junqi::belief::odds", "use crate::ai::junqi::network::policy as p;"),
        ("api::gate", "use crate::store::Store;"),
    ] {
        files.push(Imports::parse(module.split("::").map(String::from).collect(), source));
        assert_eq!(wrong_imports(&files).len(), 1, "{source} in {module}");
        files.pop();
    }
}
