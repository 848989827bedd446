"""The manual's links lead somewhere."""

import re
import unittest
from pathlib import Path

from bench.support.process import CHECKOUT
from tests.manual.pages import PACKAGE_READMES, PAGES

OTHER_PAGES = ["CHANGELOG.md", "CONTRIBUTING.md", "examples/README.md", "web-demo/README.md"]


def links_of(page: Path) -> list[tuple[str, str]]:
    """The file and the anchor of each link within the checkout."""
    return re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text())


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_its_heading(self) -> None:
        broken = []
        for page in [*PAGES, *(CHECKOUT / name for name in OTHER_PAGES)]:
            for name, anchor in links_of(page):
                target = page.parent / name if name else page
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor and target.exists() else []
                anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
                if not target.exists() or (anchor and anchor not in anchors):
                    broken.append(f"{page.name}: {name}#{anchor}")
        self.assertEqual(broken, [])

    def test_a_package_links_to_no_file_since_a_registry_has_none(self) -> None:
        for page in PACKAGE_READMES:
            self.assertEqual([name for name, _ in links_of(page) if name], [], page)

    def test_the_readme_lists_every_page(self) -> None:
        linked = {CHECKOUT / name for name, _ in links_of(CHECKOUT / "README.md")}
        self.assertEqual(set(CHECKOUT.glob("docs/*.md")) - linked, set())
