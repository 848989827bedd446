"""The last commit, installed in each of the ways that a user can, outside the checkout."""

import os
from unittest.mock import patch

from bench.support.process import CHECKOUT
from tests.reliability.manual import MODELS, blocks, write_inputs
from tests.reliability.workbench import Workbench

URL = CHECKOUT.as_uri()
# The dependencies are built once for all of these.
os.environ |= {"CARGO_TARGET_DIR": f"{CHECKOUT}/target/packages", "CARGO_PROFILE_DEV_DEBUG": "0"}


class Packages(Workbench):
    def check_command(self) -> None:
        report = self.succeed("installed/bin/leveret --auto -d log -f model.lvr && leveret inspect model.lvr")
        self.assertIn("average loss", report)

    def check_npm_package(self, source: str) -> None:
        write_inputs(self.folder)
        self.write("package.json", b'{ "private": true, "type": "module" }')
        self.succeed(f"npm install --no-audit --no-fund {source}; leveret --auto --dsjson -d log.dsjson -f model.lvr")
        for page in ["README.md", *(f"docs/{name}.md" for name in ["bandit", "data", "evaluation", "moving", "net"])]:
            self.write("example.js", blocks(page, "js")[0].encode())
            self.succeed("node example.js")

    def test_cargo_install_from_git(self) -> None:
        self.succeed(f"cargo install --git {URL} --locked --debug --root installed")
        self.check_command()

    def test_cargo_install_from_the_archives(self) -> None:
        self.succeed(f"""
            rm -f $CARGO_TARGET_DIR/package/*.crate
            cargo package --manifest-path {CHECKOUT}/Cargo.toml -p leveret-core -p leveret-gpu -p leveret --no-verify
            for archive in $CARGO_TARGET_DIR/package/*.crate; do tar xf $archive; done
            mkdir .cargo; echo '[patch.crates-io]' > .cargo/config.toml
            for crate in leveret-[a-z]*; do echo "${{crate%-*}}.path = '$crate'" >> .cargo/config.toml; done
            for crate in leveret-*; do ls $crate/LICENSE-{{MIT,APACHE}}; done
            cargo install --path leveret-[0-9]* --debug --root installed
        """)
        self.check_command()

    def test_a_crate_that_depends_on_git_runs_the_manual(self) -> None:
        """A block that is no whole program goes in a function, with the names that it takes for granted."""
        pages = ["README.md", *(f"docs/{name}.md" for name in ["rust", "bandit", "data", "evaluation", "net"])]
        source = "#![allow(unused)]\n"
        calls = ""
        for number, code in enumerate(code for page in pages for code in blocks(page, "rust")):
            if "fn main" not in code:
                code = f"""use leveret::*; fn main() -> Result<(), Box<dyn std::error::Error>> {{
                    let visitor = (); let articles = ["music", "sport"]; {code} Ok(()) }}"""
            source += f"mod example{number} {{ {code.replace('fn main', 'pub fn main')} }}\n"
            calls += f"example{number}::main().unwrap();"
        write_inputs(self.folder)
        self.write("main.rs", f"{source} fn main() {{ {calls} }}".encode())
        dependencies = blocks("docs/rust.md", "toml")[0].replace('"URL"', f'"{URL}"')
        manifest = 'package = { name = "user", edition = "2024" }\nbin = [{ name = "user", path = "main.rs" }]\n'
        self.write("Cargo.toml", f'{manifest}{dependencies}tempfile = "3"\n'.encode())
        self.succeed(f"{MODELS} cargo run")

    def test_npm_install_of_the_tarball(self) -> None:
        self.check_npm_package(f"{CHECKOUT}/target/npm/leveret-*.tgz")

    def test_npm_install_from_git(self) -> None:
        with patch.dict(os.environ, CARGO_BUILD_BUILD_DIR=f"{CHECKOUT}/target/cross"):
            self.check_npm_package(f"git+{URL}")

    def check_python_package(self, source: str) -> None:
        self.write("example.py", "\n".join(blocks("docs/python.md", "python")).encode())
        self.succeed(f"python3 -m venv installed; installed/bin/pip install -q {source} pandas pyarrow")
        self.assertIn("better than the logging policy", self.succeed("installed/bin/python example.py"))
        self.check_command()

    def test_pip_install_of_the_wheel(self) -> None:
        self.check_python_package(f"{CHECKOUT}/target/wheels/leveret-*.whl")

    def test_pip_install_from_git(self) -> None:
        self.check_python_package(f"'git+{URL}#subdirectory=python'")
