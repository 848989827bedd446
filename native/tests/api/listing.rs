//! The lines of the snapshot: a path, two spaces, and what is there.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use quote::{ToTokens, quote};
use syn::{Attribute, Fields, ImplItem, Item, ItemImpl, Signature, TraitItem};

use crate::modules::{Definition, Modules, has_attribute, is_hidden, is_public};

/// The modules that are whole other crates. An item that has a path outside them is listed under that one.
const LISTED_LAST: [&str; 2] = ["engine", "gpu"];

/// Lists all that the root of a crate leads to. An item is described under its first path, and its other paths point
/// to that.
pub fn public_items(modules: &Modules, crate_name: &str) -> BTreeSet<String> {
    let impls = modules.impls();
    let mut listing = Listing::default();
    let mut first_paths: BTreeMap<Definition, String> = BTreeMap::new();
    let mut queue = VecDeque::from([(crate_name.to_owned(), modules.root(crate_name))]);
    let mut last = VecDeque::new();
    while let Some((prefix, module)) = queue.pop_front().or_else(|| last.pop_front()) {
        let mut names = Vec::from_iter(modules.shown_names(module));
        // Of two names for an item in one module, its own comes first.
        names.sort_by_key(
            |(name, definition)| !matches!(definition, Definition::Item { name: own, .. } if own == name),
        );
        for (name, definition) in names {
            let path = format!("{prefix}::{name}");
            if let Some(first) = first_paths.get(&definition) {
                listing.add(&path, format!("= {first}"));
                continue;
            }
            match &definition {
                Definition::Foreign(other) => listing.add(&path, format!("= {other}")),
                Definition::Module(inner) => {
                    listing.add(&path, "mod");
                    let queue = if LISTED_LAST.contains(&name.as_str()) { &mut last } else { &mut queue };
                    queue.push_back((path.clone(), *inner));
                }
                Definition::Item { module, name } => listing.add_item(&path, modules.item(*module, name)),
            }
            for block in impls.get(&definition).into_iter().flatten() {
                listing.add_impl(&path, block);
            }
            first_paths.insert(definition, path);
        }
    }
    listing.lines
}

#[derive(Default)]
struct Listing {
    lines: BTreeSet<String>,
}

impl Listing {
    fn add(&mut self, path: &str, what: impl AsRef<str>) {
        self.lines.insert(format!("{path}  {}", what.as_ref()));
    }

    fn add_member(&mut self, owner: &str, name: impl std::fmt::Display, what: impl AsRef<str>) {
        self.add(&format!("{owner}::{name}"), what);
    }

    fn add_item(&mut self, path: &str, item: Option<&Item>) {
        match item {
            Some(Item::Fn(item)) => self.add(path, function(&item.sig)),
            Some(Item::Const(item)) => self.add(path, format!("const {}", text(&item.ty))),
            Some(Item::Static(item)) => self.add(path, format!("static {}", text(&item.ty))),
            Some(Item::Type(item)) => self.add(path, format!("type {}", text(&item.ty))),
            Some(Item::Struct(item)) => {
                self.add(path, format!("struct{}{}", text(&item.generics), openness(&item.attrs)));
                for (position, field) in item.fields.iter().enumerate() {
                    if is_public(&field.vis) && !is_hidden(&field.attrs) {
                        let name = field.ident.as_ref().map_or(position.to_string(), ToString::to_string);
                        self.add_member(path, name, format!("field {}", text(&field.ty)));
                    }
                }
            }
            Some(Item::Enum(item)) => {
                self.add(path, format!("enum{}{}", text(&item.generics), openness(&item.attrs)));
                for variant in item.variants.iter().filter(|variant| !is_hidden(&variant.attrs)) {
                    self.add_member(path, &variant.ident, format!("variant{}", fields(&variant.fields)));
                }
            }
            Some(Item::Trait(item)) => {
                self.add(path, format!("trait{}", text(&item.generics)));
                for member in &item.items {
                    self.add_trait_item(path, member);
                }
            }
            _ => self.add(path, "made by a macro"),
        }
    }

    fn add_trait_item(&mut self, path: &str, member: &TraitItem) {
        match member {
            TraitItem::Fn(item) if !is_hidden(&item.attrs) => {
                self.add_member(path, &item.sig.ident, function(&item.sig))
            }
            TraitItem::Type(item) if !is_hidden(&item.attrs) => self.add_member(path, &item.ident, "type"),
            TraitItem::Const(item) if !is_hidden(&item.attrs) => {
                self.add_member(path, &item.ident, format!("const {}", text(&item.ty)));
            }
            _ => {}
        }
    }

    fn add_impl(&mut self, path: &str, block: &ItemImpl) {
        if is_hidden(&block.attrs) {
            return;
        }
        if let Some((implemented, _)) = &block.trait_ {
            return self.add(path, format!("impl {}", text(implemented)));
        }
        for member in &block.items {
            match member {
                ImplItem::Fn(item) if is_public(&item.vis) && !is_hidden(&item.attrs) => {
                    self.add_member(path, &item.sig.ident, function(&item.sig));
                }
                ImplItem::Const(item) if is_public(&item.vis) && !is_hidden(&item.attrs) => {
                    self.add_member(path, &item.ident, format!("const {}", text(&item.ty)));
                }
                _ => {}
            }
        }
    }
}

fn function(signature: &Signature) -> String {
    let Signature { asyncness, safety, generics, inputs, output, .. } = signature;
    let inputs = inputs.iter();
    text(&quote!(#asyncness #safety fn #generics(#(#inputs),*) #output))
}

fn fields(fields: &Fields) -> String {
    let each = fields.iter().map(|field| match &field.ident {
        Some(name) => format!("{name}: {}", text(&field.ty)),
        None => text(&field.ty),
    });
    let all = each.collect::<Vec<_>>().join(", ");
    match fields {
        Fields::Named(_) => format!(" {{ {all} }}"),
        Fields::Unnamed(_) => format!("({all})"),
        Fields::Unit => all,
    }
}

fn openness(attributes: &[Attribute]) -> &'static str {
    if has_attribute(attributes, "non_exhaustive") { ", non-exhaustive" } else { "" }
}

/// Writes tokens with about the spaces that people put between them.
fn text(tokens: &impl ToTokens) -> String {
    let mut text = tokens.to_token_stream().to_string();
    for tight in [" ::", ":: ", " :", " ,", " ;", " <", "< ", " >", "& ", "? ", "* ", "fn (", "> ("] {
        text = text.replace(tight, &tight.replace(' ', ""));
    }
    text.replace("->(", "-> (")
}
