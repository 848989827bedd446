//! The modules of some crates as `syn` parses them, and what their names stand for.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Item, ItemImpl, UseTree, Visibility};

/// The position of a module in [`Modules`].
pub type ModuleId = usize;

/// What a name stands for.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Definition {
    Module(ModuleId),
    /// An item that a module defines, in its own text or by a macro.
    Item {
        module: ModuleId,
        name: String,
    },
    /// An item of a crate that has not been loaded, by its path.
    Foreign(String),
}

/// A name that a module defines or imports.
struct Binding {
    /// The name, or `None` for a glob.
    name: Option<String>,
    /// Whether it is `pub`, and not `#[doc(hidden)]`.
    is_shown: bool,
    target: Target,
}

enum Target {
    Defined(Definition),
    Imported(Vec<String>),
}

#[derive(Default)]
struct Module {
    root: ModuleId,
    parent: Option<ModuleId>,
    items: Vec<Item>,
    bindings: Vec<Binding>,
}

#[derive(Default)]
pub struct Modules {
    modules: Vec<Module>,
    crates: BTreeMap<String, ModuleId>,
}

impl Modules {
    /// Parses the crate whose `lib.rs` is in `folder`, with every feature on.
    pub fn load_crate(&mut self, name: &str, folder: &Path) {
        let root = self.add_module(None, parse(&folder.join("lib.rs")), folder);
        self.crates.insert(name.into(), root);
    }

    pub fn root(&self, name: &str) -> ModuleId {
        self.crates[name]
    }

    /// The item of this name in the module's own text.
    pub fn item(&self, module: ModuleId, name: &str) -> Option<&Item> {
        self.modules[module].items.iter().find(|item| header(item).is_some_and(|header| header.name == name))
    }

    /// The names that a module shows to users, with what they stand for.
    pub fn shown_names(&self, module: ModuleId) -> BTreeMap<String, Definition> {
        let mut names = BTreeMap::new();
        for binding in self.modules[module].bindings.iter().filter(|binding| binding.is_shown) {
            match (&binding.name, self.follow(module, &binding.target)) {
                // An import can be no more visible than its item.
                (_, definition) if self.is_hidden(&definition) => {}
                (Some(name), definition) => _ = names.insert(name.clone(), definition),
                (None, Definition::Module(other)) => {
                    for (name, definition) in self.shown_names(other) {
                        names.entry(name).or_insert(definition);
                    }
                }
                (None, other) => panic!("a public glob of {other:?} cannot be followed"),
            }
        }
        names
    }

    /// The `impl` blocks of each type.
    pub fn impls(&self) -> BTreeMap<Definition, Vec<&ItemImpl>> {
        let mut impls: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, module) in self.modules.iter().enumerate() {
            for item in &module.items {
                if let Item::Impl(block) = item
                    && let syn::Type::Path(own) = &*block.self_ty
                {
                    let path: Vec<_> =
                        own.path.segments.iter().map(|segment| segment.ident.to_string()).collect();
                    impls.entry(self.resolve(id, &path)).or_default().push(block);
                }
            }
        }
        impls
    }

    fn add_module(&mut self, parent: Option<ModuleId>, mut items: Vec<Item>, folder: &Path) -> ModuleId {
        let id = self.modules.len();
        let root = parent.map_or(id, |parent| self.modules[parent].root);
        self.modules.push(Module { root, parent, ..Module::default() });
        items.retain(|item| !header(item).is_some_and(|header| is_for_tests(header.attributes)));
        let mut bindings = Vec::new();
        for item in &items {
            let Some(Header { name, visibility, attributes }) = header(item) else { continue };
            let is_shown = is_public(visibility) && !is_hidden(attributes);
            let definition = match item {
                Item::Use(import) => {
                    add_imports(&import.tree, Vec::new(), is_shown, &mut bindings);
                    continue;
                }
                Item::Mod(module) => {
                    let own_folder = folder.join(&name);
                    let content = match &module.content {
                        Some((_, content)) => content.clone(),
                        None if own_folder.join("mod.rs").exists() => parse(&own_folder.join("mod.rs")),
                        None => parse(&own_folder.with_extension("rs")),
                    };
                    Definition::Module(self.add_module(Some(id), content, &own_folder))
                }
                _ => Definition::Item { module: id, name: name.clone() },
            };
            bindings.push(Binding { name: Some(name), is_shown, target: Target::Defined(definition) });
        }
        self.modules[id].items = items;
        self.modules[id].bindings = bindings;
        id
    }

    fn is_hidden(&self, definition: &Definition) -> bool {
        let Definition::Item { module, name } = definition else { return false };
        self.item(*module, name).and_then(header).is_some_and(|header| is_hidden(header.attributes))
    }

    fn follow(&self, module: ModuleId, target: &Target) -> Definition {
        match target {
            Target::Defined(definition) => definition.clone(),
            Target::Imported(path) => self.resolve(module, path),
        }
    }

    /// What a path that is written in `module` stands for.
    fn resolve(&self, module: ModuleId, path: &[String]) -> Definition {
        let mut current = module;
        for (at, name) in path.iter().enumerate() {
            let is_last = at + 1 == path.len();
            let found = match name.as_str() {
                "self" => Some(Definition::Module(current)),
                "crate" => Some(Definition::Module(self.modules[current].root)),
                "super" => self.modules[current].parent.map(Definition::Module),
                name if at == 0 && self.crates.contains_key(name) => {
                    Some(Definition::Module(self.crates[name]))
                }
                // A longer path starts at a module. No other name is looked for, since `use a::a` names itself.
                name if at == 0 && !is_last => self.child_module(current, name),
                name => self.find(current, name, !is_last, &mut Vec::new()),
            };
            match found {
                Some(Definition::Module(next)) => current = next,
                Some(definition) if is_last => return definition,
                None if is_last && self.has_macro(current) => {
                    return Definition::Item { module: current, name: name.clone() };
                }
                _ => return Definition::Foreign(path.join("::")),
            }
        }
        Definition::Module(current)
    }

    fn child_module(&self, module: ModuleId, name: &str) -> Option<Definition> {
        self.modules[module].bindings.iter().find_map(|binding| match &binding.target {
            Target::Defined(child @ Definition::Module(_)) if binding.name.as_deref() == Some(name) => {
                Some(child.clone())
            }
            _ => None,
        })
    }

    /// Looks for a name in a module and behind its globs. A module and a function may have one name, so the caller says
    /// which it `wants_module`.
    fn find(
        &self,
        module: ModuleId,
        name: &str,
        wants_module: bool,
        seen: &mut Vec<ModuleId>,
    ) -> Option<Definition> {
        if wants_module && let Some(child) = self.child_module(module, name) {
            return Some(child);
        }
        seen.push(module);
        let bindings = &self.modules[module].bindings;
        // An import comes before a module of the same name.
        let named = bindings.iter().filter(|binding| binding.name.as_deref() == Some(name));
        if let Some(binding) =
            named.min_by_key(|binding| matches!(binding.target, Target::Defined(Definition::Module(_))))
        {
            return Some(self.follow(module, &binding.target));
        }
        for glob in bindings.iter().filter(|binding| binding.name.is_none()) {
            if let Definition::Module(other) = self.follow(module, &glob.target)
                && !seen.contains(&other)
                && let Some(definition) = self.find(other, name, wants_module, seen)
            {
                return Some(definition);
            }
        }
        None
    }

    fn has_macro(&self, module: ModuleId) -> bool {
        self.modules[module]
            .items
            .iter()
            .any(|item| matches!(item, Item::Macro(call) if call.ident.is_none()))
    }
}

pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// Whether the attributes hide an item from the documentation, or leave it out of a user's build.
pub fn is_hidden(attributes: &[Attribute]) -> bool {
    has_attribute(attributes, "doc (hidden)") || is_for_tests(attributes)
}

pub fn has_attribute(attributes: &[Attribute], text: &str) -> bool {
    attributes.iter().any(|attribute| attribute.meta.to_token_stream().to_string() == text)
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    ["cfg (test)", "cfg (doctest)", "cfg (fuzzing)"].iter().any(|text| has_attribute(attributes, text))
}

/// What every item that binds a name has. An import has an empty name here.
struct Header<'a> {
    name: String,
    visibility: &'a Visibility,
    attributes: &'a [Attribute],
}

fn header(item: &Item) -> Option<Header<'_>> {
    let (name, visibility, attributes) = match item {
        Item::Const(item) => (item.ident.to_string(), &item.vis, &item.attrs),
        Item::Enum(item) => (item.ident.to_string(), &item.vis, &item.attrs),
        Item::Fn(item) => (item.sig.ident.to_string(), &item.vis, &item.attrs),
        Item::Mod(item) => (item.ident.to_string(), &item.vis, &item.attrs),
        Item::Static(item) => (item.ident.to_string(), &item.vis, &item.attrs),
        Item::Struct(item) => (item.ident.to_string(), &item.vis, &item.attrs),
        Item::Trait(item) => (item.ident.to_string(), &item.vis, &item.attrs),
        Item::Type(item) => (item.ident.to_string(), &item.vis, &item.attrs),
        Item::Use(item) => (String::new(), &item.vis, &item.attrs),
        _ => return None,
    };
    Some(Header { name, visibility, attributes })
}

fn add_imports(tree: &UseTree, mut path: Vec<String>, is_shown: bool, bindings: &mut Vec<Binding>) {
    let name = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return add_imports(&step.tree, path, is_shown, bindings);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                add_imports(tree, path.clone(), is_shown, bindings);
            }
            return;
        }
        UseTree::Glob(_) => None,
        UseTree::Name(last) => {
            if last.ident != "self" {
                path.push(last.ident.to_string());
            }
            path.last().cloned()
        }
        UseTree::Rename(last) => {
            path.push(last.ident.to_string());
            Some(last.rename.to_string())
        }
    };
    // `use name;` can only name a crate or a macro, and must not be looked for where it stands.
    let target = match &path[..] {
        [only] if Some(only) == name.as_ref() => Target::Defined(Definition::Foreign(only.clone())),
        _ => Target::Imported(path),
    };
    bindings.push(Binding { name, is_shown, target });
}

fn parse(path: &Path) -> Vec<Item> {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let file = syn::parse2::<syn::File>(without_bodies(text.parse().unwrap()));
    file.unwrap_or_else(|error| panic!("{}: {error}", path.display())).items
}

/// Empties the body of every function. None adds to the API, and `syn` does not take all that the compiler does.
fn without_bodies(tokens: TokenStream) -> TokenStream {
    let mut kept: Vec<TokenTree> = Vec::new();
    let mut is_in_signature = false;
    for mut token in tokens {
        match &token {
            // The type of a function pointer has no name after its `fn`.
            TokenTree::Ident(_) if matches!(kept.last(), Some(TokenTree::Ident(last)) if last == "fn") => {
                is_in_signature = true;
            }
            TokenTree::Punct(mark) if mark.as_char() == ';' => is_in_signature = false,
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let is_body = std::mem::take(&mut is_in_signature);
                let content = if is_body { TokenStream::new() } else { without_bodies(group.stream()) };
                token = Group::new(Delimiter::Brace, content).into();
            }
            _ => {}
        }
        kept.push(token);
    }
    kept.into_iter().collect()
}
