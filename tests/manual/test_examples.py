"""Every example in the manual runs, and prints what its page says. UPDATE_MANUAL=1 writes new output into the pages."""

import os
import re
import tempfile
import unittest
from pathlib import Path

from bench.support.process import CHECKOUT
from tests.manual.pages import PAGES, examples_of
from tests.manual.reader import Reader

# These build, install or measure. `./dev test --packages` tries each way of installing.
SET_UP = re.compile(r"(cargo|npm install|pip install|\./dev) ")
# Its visitors are random, so tests/npm/tutorial.test.js follows it.
TUTORIAL = CHECKOUT / "docs/tutorial.md"


class Examples(unittest.TestCase):
    maxDiff = None

    def test_each_prints_what_its_page_says(self) -> None:
        wanted = os.environ.get("PAGE", "")
        for page in PAGES:
            if page != TUTORIAL and wanted in str(page):
                with self.subTest(str(page.relative_to(CHECKOUT))), tempfile.TemporaryDirectory() as folder:
                    reader = Reader(Path(folder))
                    try:
                        self.follow(page, reader)
                    finally:
                        reader.close()

    def follow(self, page: Path, reader: Reader) -> None:
        updates = []
        for example in examples_of(page):
            if example.language == "sh" and SET_UP.match(example.code):
                continue
            printed = re.sub(r"(?m) +$", "", reader.run(example))
            if example.span and os.environ.get("UPDATE_MANUAL"):
                updates.append((example.span, printed))
            else:
                self.assertEqual(printed, example.output, example.code)
                self.assertTrue(printed or example.language in ("sh", "console"), f"{example.code}\nprints nothing")
        for (start, end), printed in reversed(updates):
            text = page.read_text()
            page.write_text(text[:start] + printed + text[end:])
