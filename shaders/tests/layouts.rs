//! Each WGSL struct that the host fills against the `#[repr(C)]` Rust struct of the same name. No adapter is needed.
//!
//! The WGSL side is naga's reflection of every module that `wgsl!` puts together. The Rust side is read from the
//! source, since most of those structs and their fields are private.
#![cfg(not(target_family = "wasm"))]

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use leveret_gpu::wgpu::naga::{self, AddressSpace, ScalarKind, TypeInner};

/// The numbers in a struct, with nested structs flattened.
#[derive(Debug, Default, PartialEq)]
struct Layout {
    fields: Vec<Field>,
    size: u32,
}

/// A field that is one 32-bit number, or a vector or array of them.
#[derive(Debug, PartialEq)]
struct Field {
    name: String,
    offset: u32,
    kind: ScalarKind,
    count: u32,
}

/// A `#[repr(C)]` struct in the Rust source.
struct RustStruct {
    file: PathBuf,
    item: syn::ItemStruct,
}

/// A use of `wgsl!`.
struct Shader {
    /// The Rust file that it is in.
    file: PathBuf,
    /// The WGSL files that it names.
    parts: Vec<String>,
}

#[test]
fn every_module_is_valid_and_every_file_is_in_one() {
    let mut unused: BTreeSet<PathBuf> = files("wgsl/*.wgsl").collect();
    for shader in shaders() {
        let source = shader.source();
        let mut validator = naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::all(),
        );
        if let Err(error) = validator.validate(&parse(&source)) {
            panic!("{}", error.emit_to_string(&source));
        }
        for part in &shader.parts {
            unused.remove(&wgsl_path(part));
        }
    }
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn every_struct_that_the_host_fills_has_the_layout_of_its_rust_twin() {
    let structs = rust_structs();
    let mut unpaired: Vec<&RustStruct> =
        structs.iter().filter(|rust| rust.file.starts_with(root().join("src"))).collect();
    for shader in shaders() {
        for twin in check_pairs(&shader.source(), &shader.file, &structs).unwrap() {
            unpaired.retain(|rust| !std::ptr::eq(*rust, twin));
        }
    }
    let unpaired: Vec<_> =
        unpaired.iter().map(|rust| format!("{} in {:?}", rust.item.ident, rust.file)).collect();
    assert!(unpaired.is_empty(), "no WGSL struct mirrors {unpaired:?}");
}

#[test]
fn a_struct_that_has_drifted_or_has_no_twin_is_noticed() {
    let structs = rust_structs();
    let shader = shaders().into_iter().find(|shader| shader.parts == ["common", "gather"]).unwrap();
    let edits = [
        ("picked: u32,\n    width: u32,", "width: u32,\n    picked: u32,", "differs"),
        ("picked", "chosen", "differs"),
        ("    rows: u32,", "    @align(16) rows: u32,", "differs"),
        ("    rows: u32,", "    rows: u32,\n    extra: u32,", "differs"),
        ("Params", "Constants", "has no twin"),
    ];
    for (old, new, complaint) in edits {
        let error = check_pairs(&shader.source().replace(old, new), &shader.file, &structs).err();
        assert!(error.as_ref().is_some_and(|error| error.contains(complaint)), "{new}: {error:?}");
    }
}

/// Compares each struct of a module with its twin, and returns the twins. A uniform must have one.
fn check_pairs<'a>(
    source: &str,
    file: &Path,
    structs: &'a [RustStruct],
) -> Result<Vec<&'a RustStruct>, String> {
    let module = parse(source);
    let mut layouter = naga::proc::Layouter::default();
    layouter.update(module.to_ctx()).unwrap();
    let members = module.types.iter().flat_map(|(_, outer)| match &outer.inner {
        TypeInner::Struct { members, .. } => &members[..],
        _ => &[],
    });
    let nested: Vec<_> = members.map(|member| member.ty).collect();

    let mut twins = Vec::new();
    for (handle, wgsl_type) in module.types.iter() {
        let name = wgsl_type.name.as_deref().unwrap_or("an unnamed type");
        let is_uniform = module
            .global_variables
            .iter()
            .any(|(_, global)| global.space == AddressSpace::Uniform && global.ty == handle);
        let is_outer_struct =
            matches!(wgsl_type.inner, TypeInner::Struct { .. }) && !nested.contains(&handle);
        if !is_uniform && !is_outer_struct {
            continue;
        }
        let Some(twin) = find_struct(name, file, structs) else {
            if is_uniform {
                return Err(format!("the uniform {name} of {file:?} has no twin"));
            }
            continue;
        };
        let mut wgsl = Layout { fields: Vec::new(), size: layouter[handle].size };
        add_wgsl_fields(&module, handle, name, 0, &mut wgsl.fields);
        let mut rust = Layout::default();
        add_rust_fields(twin, structs, &mut rust);
        if is_uniform {
            // The host pads a dispatch's constants with zeros.
            rust.size = layouter[handle].alignment.round_up(rust.size);
        }
        if rust != wgsl {
            return Err(format!("{name} of {file:?} differs.\nRust: {rust:?}\nWGSL: {wgsl:?}"));
        }
        twins.push(twin);
    }
    Ok(twins)
}

fn add_wgsl_fields(
    module: &naga::Module,
    ty: naga::Handle<naga::Type>,
    name: &str,
    offset: u32,
    out: &mut Vec<Field>,
) {
    let (scalar, count) = match &module.types[ty].inner {
        TypeInner::Scalar(scalar) => (scalar, 1),
        TypeInner::Vector { scalar, size } => (scalar, *size as u32),
        TypeInner::Struct { members, .. } => {
            for member in members {
                add_wgsl_fields(
                    module,
                    member.ty,
                    member.name.as_deref().unwrap(),
                    offset + member.offset,
                    out,
                );
            }
            return;
        }
        other => panic!("{name} is {other:?}, which this test cannot compare"),
    };
    assert_eq!(scalar.width, 4, "{name}");
    out.push(Field { name: name.into(), offset, kind: scalar.kind, count });
}

/// Appends a struct's fields. All are made of 32-bit numbers, so `repr(C)` puts each straight after the last.
fn add_rust_fields(rust: &RustStruct, structs: &[RustStruct], out: &mut Layout) {
    for field in &rust.item.fields {
        let name = field.ident.as_ref().unwrap().to_string();
        let (element, count) = match &field.ty {
            syn::Type::Array(array) => {
                let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(length), .. }) = &array.len else {
                    panic!("the length of {name} is no literal");
                };
                (&*array.elem, length.base10_parse().unwrap())
            }
            other => (other, 1),
        };
        let syn::Type::Path(element) = element else { panic!("this test cannot compare {name}") };
        let kind = match element.path.require_ident().unwrap().to_string().as_str() {
            "u32" => ScalarKind::Uint,
            "i32" => ScalarKind::Sint,
            "f32" => ScalarKind::Float,
            inner => {
                let inner = find_struct(inner, &rust.file, structs).filter(|_| count == 1);
                add_rust_fields(
                    inner.unwrap_or_else(|| panic!("this test cannot compare {name}")),
                    structs,
                    out,
                );
                continue;
            }
        };
        if !name.ends_with("padding") {
            out.fields.push(Field { name, offset: out.size, kind, count });
        }
        out.size += 4 * count;
    }
}

/// Finds the struct of this name in `file`, or else in its folder, or else in `leveret-core`.
fn find_struct<'a>(name: &str, file: &Path, structs: &'a [RustStruct]) -> Option<&'a RustStruct> {
    let named = || structs.iter().filter(|rust| rust.item.ident == name);
    named()
        .find(|rust| rust.file == file)
        .or_else(|| named().find(|rust| rust.file.parent() == file.parent()))
        .or_else(|| named().find(|rust| !rust.file.starts_with(root().join("src"))))
}

/// Lists the `#[repr(C)]` structs of this crate and of `leveret-core`.
fn rust_structs() -> Vec<RustStruct> {
    let is_repr_c = |attribute: &syn::Attribute| {
        attribute.path().is_ident("repr")
            && attribute.parse_args::<syn::Ident>().is_ok_and(|repr| repr == "C")
    };
    let mut structs = Vec::new();
    for file in files("src/**/*.rs").chain(files("../core/src/**/*.rs")) {
        let source = fs::read_to_string(&file).unwrap();
        if !source.contains("#[repr(C)]") {
            continue;
        }
        for item in syn::parse_file(&source).unwrap().items {
            if let syn::Item::Struct(item) = item
                && item.attrs.iter().any(is_repr_c)
            {
                structs.push(RustStruct { file: file.clone(), item });
            }
        }
    }
    structs
}

/// Lists the uses of `wgsl!` in this crate.
fn shaders() -> Vec<Shader> {
    let mut shaders = Vec::new();
    for file in files("src/**/*.rs") {
        for call in fs::read_to_string(&file).unwrap().split("wgsl!(").skip(1) {
            let (arguments, _) = call.split_once(')').unwrap();
            let names = arguments.split('"').skip(1).step_by(2);
            let parts = ["common"].into_iter().chain(names).map(String::from).collect();
            shaders.push(Shader { file: file.clone(), parts });
        }
    }
    shaders
}

impl Shader {
    fn source(&self) -> String {
        self.parts.iter().map(|part| fs::read_to_string(wgsl_path(part)).unwrap()).collect()
    }
}

fn parse(source: &str) -> naga::Module {
    naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

fn wgsl_path(name: &str) -> PathBuf {
    root().join("wgsl").join(format!("{name}.wgsl"))
}

fn files(pattern: &str) -> impl Iterator<Item = PathBuf> {
    let folder = glob::Pattern::escape(env!("CARGO_MANIFEST_DIR"));
    glob::glob(&format!("{folder}/{pattern}")).unwrap().map(Result::unwrap)
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
