"""The commands in the manual run, and its links lead somewhere."""

import re

from bench.support.process import CHECKOUT
from tests.reliability.manual import MODELS, blocks, write_inputs
from tests.reliability.workbench import Workbench


class Manual(Workbench):
    def test_each_command_runs(self) -> None:
        write_inputs(self.folder)
        for page in ["bandit", "cli", "data", "evaluation", "features", "models", "moving", "net"]:
            self.succeed(MODELS)
            lines = "".join(blocks(f"docs/{page}.md", "sh")).replace("\\\n", "").splitlines()
            # python/tests runs those on Parquet, since it can write that.
            commands = [line for line in lines if line.startswith("leveret ") and not re.search("--gpu|parquet", line)]
            self.assertTrue(commands, page)
            for command in commands:
                result = self.shell(command.replace("net train", "net train --batches 50"))
                # On so short a log, the answer to --require_better is no.
                status = 3 if "--require_better" in command else 0
                self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}")

    def test_each_link_leads_to_a_file_and_its_heading(self) -> None:
        for page in [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")]:
            for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                    anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
                    self.assertIn(anchor, anchors, f"{page.name}: {name}")

    def test_bash_completes_commands_and_learner_flags(self) -> None:
        for start, word in {"conv": "convert", "--cb_explore_a": "--cb_explore_adf"}.items():
            script = f"""
                source <(leveret completions bash)
                COMP_WORDS=(leveret {start}) COMP_CWORD=1; _leveret leveret {start} leveret; echo "${{COMPREPLY[@]}}"
            """
            self.assertEqual(self.succeed(script), f"{word}\n")
