"""Reads just enough of a Rust crate to tell which of its own modules each file names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

COMMENTS_AND_LITERALS = re.compile(
    r"""
      (?P<feature> \bfeature \s* = \s* "[\w-]*" )
    | //[^\n]* | /\*.*?\*/
    | \bb?r(?P<hashes>\#*)" .*? "(?P=hashes)
    | "(?: \\. | [^"\\] )*"
    | '(?: \\.[^']* | [^'\\] )'
    """,
    re.VERBOSE | re.DOTALL,
)
TEST_ATTRIBUTE = re.compile(r"#\[cfg\((?:all\(\s*)?test\b[^\]]*\]")
PATH_START = re.compile(r"(?<!::)\b(?:crate|self|super)\s*::")
TOKEN = re.compile(r"\s*(\w+|::|\S)")


@dataclass
class SourceFile:
    # Its path from the top of the checkout.
    name: str
    # The path of its module, which is empty for lib.rs.
    module: list[str]
    # Its text, with spaces in place of comments, literals and inline tests. The names of Cargo features stay.
    code: str

    def place(self, offset: int) -> str:
        line = self.code.count("\n", 0, offset) + 1
        return f"{self.name}:{line}"

    def module_at(self, offset: int) -> list[str]:
        """The path of the module at this offset, which may be an inline one."""
        starts = re.finditer(r"\bmod\s+(\w+)\s*\{", self.code[:offset])
        return self.module + [start[1] for start in starts if item_end(self.code, start.start()) > offset]


@dataclass
class ItemPath:
    """A path that a file names, from the crate root."""

    offset: int
    segments: list[str]


def read_crate(checkout: Path, crate: str) -> list[SourceFile]:
    """The files under CRATE/src, without the modules that only tests compile."""
    root = checkout / crate / "src"
    files = []
    test_modules = []
    for path in sorted(root.rglob("*.rs")):
        module = [*path.relative_to(root).with_suffix("").parts]
        if module == ["lib"] or module[-1] == "mod":
            module.pop()
        code = COMMENTS_AND_LITERALS.sub(lambda found: found["feature"] or blank(found[0]), path.read_text())
        while attribute := TEST_ATTRIBUTE.search(code):
            start = attribute.start()
            end = item_end(code, start)
            if declaration := re.search(r"\bmod\s+(\w+);$", code[start:end]):
                test_modules.append([*module, declaration[1]])
            code = code[:start] + blank(code[start:end]) + code[end:]
        files.append(SourceFile(str(path.relative_to(checkout)), module, code))
    return [file for file in files if not any(file.module[: len(module)] == module for module in test_modules)]


def blank(text: str) -> str:
    """Spaces in place of the text, with its line breaks."""
    return re.sub(r"[^\n]", " ", text)


def item_end(code: str, start: int) -> int:
    """The offset after the semicolon or brace that ends the item at `start`. A field ends with its struct."""
    depth = 0
    for offset in range(start, len(code)):
        character = code[offset]
        if character in "([{":
            depth += 1
        elif character in ")]}":
            depth -= 1
        if depth < 0:
            return offset
        if depth == 0 and character in ";}":
            return offset + 1
    return len(code)


def expand_paths(file: SourceFile) -> Iterator[ItemPath]:
    """Each path that starts with `crate`, `self` or `super`. A group such as `crate::{a, b::c}` gives several."""
    end = 0
    for start in PATH_START.finditer(file.code):
        # One that is within a group has been read with the group.
        if start.start() < end:
            continue
        reader = TreeReader(file.code, start.start())
        for segments in reader.read_tree([]):
            yield ItemPath(start.start(), resolve(segments, file.module_at(start.start())) or ["self"])
        end = reader.offset


def resolve(segments: list[str], module: list[str]) -> list[str]:
    """The path from the crate root of what `module` calls `segments`."""
    resolved = list(module)
    for segment in segments:
        if segment == "crate":
            resolved = []
        elif segment == "super":
            resolved = resolved[:-1]
        elif segment != "self":
            resolved.append(segment)
    return resolved


@dataclass
class TreeReader:
    """Reads a path, or the tree of a `use` declaration."""

    code: str
    offset: int

    def read_tree(self, prefix: list[str]) -> list[list[str]]:
        if self.accept("{"):
            paths = []
            while not self.accept("}"):
                paths += self.read_tree(prefix)
                self.accept(",")
            return paths
        path = [*prefix, self.next_token()]
        if self.accept("::"):
            return self.read_tree(path)
        if self.accept("as"):
            self.next_token()
        return [path]

    def accept(self, expected: str) -> bool:
        """Moves past the next token if it is this one."""
        found = TOKEN.match(self.code, self.offset)
        if found and found[1] == expected:
            self.offset = found.end()
            return True
        return False

    def next_token(self) -> str:
        found = TOKEN.match(self.code, self.offset)
        if not found:
            raise ValueError("the file ends within a path")
        self.offset = found.end()
        return found[1]
