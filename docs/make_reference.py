"""Write the pages that come from declarations in the source: `python -m docs.make_reference`."""

from pathlib import Path

from docs import facts_page, keys_page

HERE = Path(__file__).parent
PAGES = {HERE / "facts.md": facts_page.page, HERE / "reference.md": keys_page.page}

if __name__ == "__main__":
    for path, page in PAGES.items():
        path.write_text(page(), "utf-8")
