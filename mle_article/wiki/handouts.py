"""What a site hands out, and where: printable views of its topics, and notebooks of its pages.

An author's own file always keeps its address. A handout that wanted it is left out.
"""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from mle_article.wiki.addresses import Addresses, path_meant
from mle_article.wiki.page import Head
from mle_article.wiki.topics import hierarchy

CHAPTER, EXERCISES, SOLUTIONS = "chapter", "exercises", "solutions"


@dataclass(frozen=True)
class Booklet:
    """The pages that are printed together, each by its path."""

    title: str
    paths: tuple[str, ...]  # in reading order
    introduction: str | None  # the topic's own page, if it has one
    urls: Mapping[str, str]  # by the kind of view


@dataclass(frozen=True)
class Luggage:
    """The files that a page's notebook must carry."""

    data: Mapping[str, bytes]  # by the name that its listings use
    paths: Mapping[str, str]  # where the site has each of those
    withheld: tuple[str, ...]  # the names of those that the site does not publish
    pictures: Mapping[str, bytes]  # the author's own, by the address as it stands in the tree


@dataclass(frozen=True)
class Imprint:
    """Whose site it is. The author and the address are empty if they are not known."""

    name: str
    author: str
    url: str

    def address(self, url: str) -> str:
        """In full, for a URL in the site."""
        return self.url and f"{self.url.rstrip('/')}/{url.removeprefix('./')}"


def booklets(
    pages: Sequence[Head], navigation: Sequence[str], addresses: Addresses, site_name: str
) -> list[Booklet]:
    """One for each folder, with the folders within it; and one for the pages that are in none."""
    folders: dict[tuple[str, ...], list[Head]] = defaultdict(list)
    for page in pages:
        parts = PurePosixPath(page.path).parent.parts
        for depth in range(1, len(parts) + 1):
            folders[parts[:depth]].append(page)
    topics = {"/".join(parts): hierarchy(folders[parts], parts) for parts in sorted(folders)}
    top = hierarchy(page for page in pages if "/" not in page.path)
    if not folders:
        topics[""] = replace(top, title=site_name)
    elif top.children:  # the home page introduces the whole site, and not just these
        title = site_name if top.children[1:] else top.children[0].title
        topics[""] = replace(top, title=title, page=None)

    wanted = {
        (folder, kind): addresses.of_printable(folder, "" if kind == CHAPTER else kind)
        for folder in topics
        for kind in (CHAPTER, EXERCISES, SOLUTIONS)
    }
    vacant = addresses.add_vacant(wanted.values())
    urls: dict[str, dict[str, str]] = defaultdict(dict)
    for (folder, kind), url in wanted.items():
        if url in vacant:
            urls[folder][kind] = url
            vacant.remove(url)  # a folder called "exercises" may want it too

    places = {path: place for place, path in enumerate(navigation)}
    found = []
    for folder, topic in topics.items():
        own = [topic.page.path] if topic.page else []
        below = [one.page.path for one in topic.walk() if one.page and one is not topic]
        below.sort(key=lambda path: places.get(path, len(places)))
        found.append(Booklet(topic.title, (*own, *below), next(iter(own), None), urls[folder]))
    return found


def notebook_urls(running: Sequence[Head], addresses: Addresses) -> dict[str, str]:
    """By the path of each page that runs a listing."""
    wanted = {page.path: addresses.of_notebook(page) for page in running}
    vacant = addresses.add_vacant(wanted.values())
    return {path: url for path, url in wanted.items() if url in vacant}


def listing_data(
    page: Head, code: str, docs: Path, downloads: Mapping[str, bytes]
) -> dict[str, bytes]:
    """The files that a page's listings name, among the downloads and those beside the page."""
    folder = (docs / page.path).parent
    named = (file for file in folder.glob("*") if file.name in code and file.is_file())
    data = {file.name: file.read_bytes() for file in sorted(named)}
    return data | {name: csv for name, csv in downloads.items() if name in code}


def luggage(
    page: Head,
    named: Mapping[str, bytes],
    images: Iterable[str],
    docs: Path,
    downloads: Container[str],
    published: Container[str],
) -> Luggage:
    """`named` is the listings' data. `published` has the paths of the files that are no pages."""
    folder = posixpath.dirname(page.path)
    data = {
        name: content
        for name, content in named.items()
        if name in downloads or posixpath.join(folder, name) in published
    }
    places = {x: posixpath.join("downloads" if x in downloads else folder, x) for x in data}
    paths = {address: path_meant(page, address) for address in images}
    pictures = {
        address: (docs / path).read_bytes()
        for address, path in paths.items()
        if path and path in published and (docs / path).is_file()  # and not one of the theme's
    }
    return Luggage(data, places, tuple(name for name in named if name not in data), pictures)
