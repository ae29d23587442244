import re

import rig
from dev import docs
from tfnative.core import yamlfile
from tfnative.settings.file import SettingsFile

PAGES = [rig.ROOT / "README.md", *sorted(rig.ROOT.glob("docs/*.md"))]


def test_generated_pages_are_current():
    for path, text in docs.pages(rig.ROOT).items():
        assert path.read_text() == text, "run ./invokew dev.docs"


def test_links_lead_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^)#]+)", page.read_text())
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_yaml_examples_load(tmp_path):
    examples = [m for page in PAGES for m in re.findall(r"(?s)```yaml\n(.*?)```", page.read_text())]
    assert examples
    for text in examples:
        (tmp_path / "example").write_text(text)
        assert yamlfile.load(tmp_path / "example", SettingsFile) != SettingsFile()
