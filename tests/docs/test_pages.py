import re

import pytest
import yaml
from project import ROOT

from onefold.declaration.project import parse_project

PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}
DECLARATIONS = [
    pytest.param(block, id=page.name)
    for page, text in PAGES.items()
    for block in re.findall(r"```yaml\n(vars:.*?)```", text, re.S)
]


@pytest.mark.parametrize("block", DECLARATIONS)
def test_each_declaration_is_valid(block):
    project = parse_project(yaml.safe_load(block)["vars"])
    assert project.onefold_entities or project.onefold_lookups


def test_each_link_leads_somewhere():
    def anchors(text):
        return {
            re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"^#+ (.*)", text, re.M)
        }

    for page, text in PAGES.items():
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(PAGES[target]), (page.name, path, anchor)
