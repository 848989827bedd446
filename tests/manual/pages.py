"""The manual's pages, and the examples on them with what each says that it prints."""

import re
from dataclasses import dataclass
from pathlib import Path

from bench.support.process import CHECKOUT

PACKAGE_READMES = [CHECKOUT / "wasm/README.md", CHECKOUT / "python/README.md"]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md")), *PACKAGE_READMES]

BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```\n(?:\n```output\n(.*?)^```\n)?")
COMMAND = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)")
# A statement that prints, with the comment that says what.
PRINT = re.compile(r"(?m)(?:console\.log|println!|print)\(.*\);?\s+(?://|#) (.*)")


@dataclass
class Example:
    """A program, or one command. `span` is where the page has its output, unless that is in comments."""

    language: str
    code: str
    output: str
    span: tuple[int, int] | None = None


def examples_of(page: Path) -> list[Example]:
    """In their order. A block of `text`, `json` or `toml` shows data, and is none."""
    examples = []
    for block in BLOCK.finditer(page.read_text()):
        language, code, output = block.groups()
        if language == "console":
            for command in COMMAND.finditer(code):
                start, end = (block.start(2) + at for at in command.span(2))
                examples.append(Example(language, command[1], command[2], (start, end)))
        elif language == "sh":
            examples += [Example(language, line, "") for line in code.replace("\\\n", "").splitlines() if line]
        elif output is not None:
            examples.append(Example(language, code, output, block.span(3)))
        elif language not in ("text", "json", "toml"):
            examples.append(Example(language, code, "".join(f"{line}\n" for line in PRINT.findall(code))))
    return examples
