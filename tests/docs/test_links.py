"""Relative links and their anchors resolve."""

import re
from collections import Counter
from urllib.parse import unquote, urlsplit

from manual import PAGES, ROOT, each_page, prose, read

LINK = re.compile(r"""(?:\]\(|^\[[^\]]+\]: +|\b(?:src|href)=")([^\s)"]+)""", re.M)


def links(page):
    """Each relative link, as the file that it names and its anchor."""
    for url in map(urlsplit, LINK.findall(re.sub(r"`[^`]*`", "", prose(read(page))))):
        if not url.scheme:
            yield (page.parent / unquote(url.path)).resolve() if url.path else page, url.fragment


def anchors(markdown):
    """As GitHub makes them."""
    seen = Counter()
    for heading in re.findall(r"^#+ +(.*)", prose(markdown), re.M):
        slug = re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        yield f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1


@each_page
def test_links_resolve(page):
    broken = [
        f"{target}#{anchor}".rstrip("#")
        for target, anchor in links(page)
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(read(target)))
    ]
    assert not broken, "\n".join(broken)


def test_the_readme_links_to_the_index_and_that_to_every_page():
    readme, index = ROOT / "README.md", ROOT / "docs" / "README.md"
    assert index in {target for target, _ in links(readme)}
    linked = {target for target, _ in links(index)}
    assert [page.name for page in PAGES if page not in {readme, index, *linked}] == []


def test_anchors_drop_punctuation_and_number_repeats():
    assert list(anchors("# `a_b(c)`, D\n```sh\n# no\n```\n## E\n## E\n")) == ["a_bc-d", "e", "e-1"]
