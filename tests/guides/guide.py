"""Reads a page of docs/guides/, so that its test builds what the page says.

A code block is a file if the paragraph before it is only its path in backticks. Any other block is found by the heading
that it stands under.
"""

import re
import shlex

import yaml
from project import ROOT

HEADING_OR_BLOCK = re.compile(
    r"^#+ (?P<heading>[^\n]+)|(?:^`(?P<path>[^`\n]+)`\n\n)?^```(?P<language>\w+)\n(?P<body>.*?)^```", re.S | re.M
)


class Guide:
    def __init__(self, name):
        self.text = (ROOT / "docs" / "guides" / f"{name}.md").read_text("utf-8")
        self.files = {}
        """By path. Blocks with one path continue each other."""
        self._blocks = {}
        heading = None
        for found in HEADING_OR_BLOCK.finditer(self.text):
            if found["heading"]:
                heading = found["heading"]
            elif found["path"]:
                self.files[found["path"]] = self.files.get(found["path"], "") + found["body"]
            else:
                self._blocks.setdefault((heading, found["language"]), []).append(found["body"])

    def block(self, heading, language):
        """The only block of that language under the heading that is no file."""
        (body,) = self._blocks[heading, language]
        return body

    def install(self, project):
        """Gives the project the page's declaration and files, and scaffolds it. Load the sources first."""
        files = dict(self.files)
        declared = yaml.safe_load(files.pop("dbt_project.yml"))["vars"]
        project.entities = declared.get("onefold_entities", {})
        project.lookups = declared.get("onefold_lookups", {})
        for path, body in files.items():
            (project.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (project.folder / path).write_text(body, "utf-8")
        project.install()

    def run(self, project, heading):
        """The output of the `sh` block under the heading, whose commands have to succeed."""
        return "".join(project.must(*shlex.split(line)) for line in self.block(heading, "sh").splitlines())
