"""The MkDocs adapter: it hands the pages to `build`, and takes finished ones back for the theme."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import jinja2
from mkdocs.config import base
from mkdocs.config import config_options as option
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files, set_exclusions
from mkdocs.structure.nav import Navigation
from mkdocs.utils import CountHandler
from mkdocs.utils.templates import TemplateContext

from mle_article import build, navigation
from mle_article.compute.project import Project
from mle_article.output import refuse_if_in_use
from mle_article.plugin.pages import FinishedPage, as_page
from mle_article.plugin.serving import Preview, unwatched_site
from mle_article.plugin.sparing import Theming
from mle_article.plugin.theme import WikiTheme
from mle_article.records import Refusal
from mle_article.session import Session
from mle_article.wiki.check.directory import Layout
from mle_article.wiki.handouts import Imprint
from mle_article.wiki.page import Source
from mle_article.wiki.read import Dialect
from mle_article.wiki.render.renderer import Renderer
from mle_article.wiki.render.view_frame import BLANKS
from mle_article.wiki.tex.site_macros import site_macros
from mle_article.wiki.tex.tokens import BadMaths

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

# So that MkDocs prints our progress, or -q hides it.
logging.getLogger("mle_article").parent = logging.getLogger("mkdocs.plugins.mle_article")
log = logging.getLogger(__name__)

MOST_WORKERS = 8
FIRST, LAST = 1000, -1000  # among all plugins, which are meant to keep within 100 of zero
LUNR = ("assets/javascripts/lunr/", "assets/javascripts/workers/search.")  # Material's search


class Options(base.Config):
    examples = option.Type(str, default="mle_article/examples")
    cache = option.Type(str, default=".cache/mle-article")
    workers = option.Optional(option.Type(int))
    seconds_per_job = option.Type(int, default=120)
    macros = option.Optional(option.Type(dict))


class SearchBox(BasePlugin[base.LegacyConfig]):
    """Takes the place of Material's search plugin, since the theme draws its box only for that."""

    config_scheme = (("enabled", option.Type(bool, default=True)),)


class WikiPlugin(BasePlugin[Options]):
    _serving = _dirty = False
    _session: Session | None = None  # while a build is under way, and all through `serve`
    _preview: Preview | None = None
    _first_faults: str | None = None  # with which `serve` started

    def plan(self, files: Files, config: MkDocsConfig) -> build.Plan:
        settings, docs = Path(config.config_file_path).resolve(), Path(config.docs_dir).resolve()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        project = Project(
            settings=settings,
            docs=docs,
            examples=(settings.parent / self.config.examples).resolve(),
            cache=settings.parent / self.config.cache,
            workers=max(self.config.workers or min(cores or 1, MOST_WORKERS), 1),
            seconds_per_job=self.config.seconds_per_job,
        )
        set_exclusions(files, config)
        sources, others, folder = [], {}, project.name(docs)
        for file in list(files):
            name = f"{folder}/{file.src_uri}"
            file = as_page(file, files, config)
            left_out = not (
                file.inclusion.is_in_serve() if self._serving else file.inclusion.is_included()
            )
            if file.is_documentation_page():
                sources.append(Source(file.src_uri, name, file.url, file.content_bytes, left_out))
            elif not left_out:
                others[file.src_uri] = file.url
        dialect = Dialect(config.markdown_extensions, config.mdx_configs, project.root)
        entries = list(navigation.titles(config.nav))
        try:
            macros = site_macros(self.config.macros or {})
        except BadMaths as error:
            raise PluginError(f"{settings.name}: under macros, {error}") from None
        text = settings.read_text(encoding="utf-8")
        layout = Layout(
            config.site_name, config.use_directory_urls, entries, folder, settings.name, text
        )
        imprint = Imprint(config.site_name, config.site_author or "", config.site_url or "")
        return build.Plan(project, dialect, sources, others, layout, macros, imprint)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving, self._dirty = command == "serve", dirty
        self._session = self._preview = None

    @event_priority(FIRST)
    def on_config(self, config: MkDocsConfig) -> None:
        if "material/blog" in config.plugins:
            raise PluginError(
                "the blog plugin makes pages that mle-article cannot check; "
                "take it out of mkdocs.yml, and keep the posts in a folder of ordinary pages"
            )
        theirs = config.plugins.get("material/search")
        self._search = bool(theirs and theirs.config["enabled"])
        if theirs and self._search:
            theirs.config["enabled"] = False
            config.plugins["material/search"] = box = SearchBox()
            box.load_config({})
        self._is_strict = config.strict  # and then to log an error would stop the build
        config.theme = WikiTheme(config.theme)
        config.validation.nav.not_found = logging.DEBUG  # we stop for these, with their lines

    @event_priority(FIRST)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs empties the folder that it writes to, so it gets one of its own."""
        self._folder = Path(config.site_dir)
        with _refusals():
            if not self._dirty:  # which is how one asks to write among other files
                refuse_if_in_use(self._folder)
        self._scratch = TemporaryDirectory(prefix="mle-article-")
        config.site_dir = self._scratch.name

    @event_priority(LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self._plan, self._first_faults = self.plan(files, config), None
        self._session = self._session or Session(serving=self._serving)
        with self._reporting():
            self._session.begin(self._plan.project)
            site, hidden = build.check(self._plan, self._session)
        if self._first_faults:  # under --strict, even a missing template would stop the server
            config.nav, config.extra_templates = [], []
            return Files([])
        self._renderer = Renderer(site, self._session.memo)
        articles = {article.head.path: article for article in self._renderer.articles()}
        if config.nav is None:
            config.nav = navigation.of_topics(site.directory.topics)
        config.nav = navigation.without(config.nav, hidden)
        titles = navigation.titles(config.nav)
        for file in list(files):
            if file.src_uri in hidden or file.src_uri.startswith(LUNR):
                files.remove(file)
            elif article := articles.get(file.src_uri):
                file.page = FinishedPage(article, titles.get(file.src_uri), file, config)
        return files

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        assert self._session
        self._theming = Theming(self._session.memo, env, files, config)
        context = {"config": config, "nav": self._nav, "page": None, **BLANKS}
        self._frame = env.get_template("view.html").render(context)

    def on_template_context(self, context: TemplateContext, /, **_: Any) -> None:
        context["pages"] = self._theming.every_page  # for the sitemap

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        assert self._session
        config.site_dir = str(self._folder)
        is_published = False
        with self._reporting():
            with self._scratch as themed:
                files = self._theming.files(Path(themed))
            if not self._first_faults:
                files |= self._renderer.files(self._frame, search=self._search)
                if not _is_about_to_fail():
                    build.publish(files, self._folder, self._session.memo)
                    is_published = True
        if self._first_faults:
            build.publish(unwatched_site(self._first_faults), self._folder, self._session.memo)
        self._end(whole_site=is_published)

    def on_build_error(self, *, error: Exception) -> None:
        if hasattr(self, "_scratch"):
            self._scratch.cleanup()
        self._end(whole_site=False)

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        self._preview = Preview(server, self._first_faults)
        self._watch()

    def on_shutdown(self) -> None:
        if session := self._session:
            self._end(whole_site=False)  # after Ctrl-C, so that what was computed is kept
            session.stop_workers()

    def _end(self, *, whole_site: bool) -> None:
        if self._session:
            self._session.end(whole_site=whole_site)
        if not self._serving:
            self._session = None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """The server starts only after a build, so the first must seem to succeed."""
        try:
            with _refusals():
                yield
        except PluginError as error:
            if self._preview or not self._serving:
                raise
            self._first_faults = str(error)
            log.log(logging.INFO if self._is_strict else logging.ERROR, "%s", error)
        finally:
            self._watch()

    def _watch(self) -> None:
        if self._preview:
            self._preview.watch(self._plan.project, self._plan.names_read)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError) as error:
        raise PluginError(str(error)) from None


def _is_about_to_fail() -> bool:
    """Under --strict, MkDocs stops for its warnings only once the last plugin has finished."""
    handlers = logging.getLogger("mkdocs").handlers
    return any(one.get_counts() for one in handlers if isinstance(one, CountHandler))
