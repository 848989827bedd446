"""The last commit, installed outside the checkout in each way that a user can, runs the released manual."""

import os
import shutil
from unittest.mock import patch

from bench.support.process import CHECKOUT
from tests.manual.pages import examples_of
from tests.reliability.released import MODELS, blocks, write_inputs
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

    def test_the_released_commands_run(self) -> None:
        write_inputs(self.folder)
        for page in ["bandit", "cli", "data", "evaluation", "models", "moving", "net"]:
            self.succeed(MODELS)
            lines = "".join(blocks(f"docs/{page}.md", "sh")).replace("\\\n", "").splitlines()
            commands = [line for line in lines if line.startswith("leveret ") and "--gpu" not in line]
            self.assertTrue(commands, page)
            for command in commands:
                result = self.shell(command.replace("net train", "net train --batches 50"))
                # On so short a log, the answer to --require_better is no.
                status = 3 if "--require_better" in command else 0
                self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}")

    def test_the_first_command_of_the_readme(self) -> None:
        first = examples_of(CHECKOUT / "README.md")[0].code
        self.assertIn("average loss", self.succeed(f"git clone -q {URL} clone; cd clone; {first}"))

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
        """The last release had no Python package, so this runs today's page."""
        shutil.copytree(CHECKOUT / "examples", self.folder, dirs_exist_ok=True)
        examples = [it for it in examples_of(CHECKOUT / "docs/python.md") if it.language == "python"]
        self.write("example.py", "\n".join(it.code for it in examples).encode())
        self.succeed(f"python3 -m venv installed; installed/bin/pip install -q {source} pandas pyarrow")
        self.assertEqual(self.succeed("installed/bin/python example.py"), "".join(it.output for it in examples))
        self.check_command()

    def test_pip_install_of_the_wheel(self) -> None:
        self.check_python_package(f"{CHECKOUT}/target/wheels/leveret-*.whl")

    def test_pip_install_from_git(self) -> None:
        self.check_python_package(f"'git+{URL}#subdirectory=python'")
