import re
from pathlib import Path

from scripts.make_reference import PAGE, reference

ROOT = Path(__file__).parents[1]


def test_the_reference_page_is_current():
    assert (ROOT / PAGE).read_text("utf-8") == reference(), "Run scripts/make_reference.py"


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    pages = list((ROOT / "docs").glob("*.md"))
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in pages if f"docs/{page.name}" not in readme] == []
