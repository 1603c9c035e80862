"""Which top-level statements of the examples and their helpers each one needs, told from source."""

from __future__ import annotations

import ast
import symtable
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path

from mle_article.compute.tracing import EXAMPLES
from mle_article.highlight import highlighted_lines
from mle_article.records import Place, Statement

Name = tuple[str, str]  # a module, and a name in it


def statements_for(example: str, folder: Path) -> dict[Place, Statement]:
    """All of the example's own, and those of other modules that they need, however remotely."""
    modules = _Modules(folder)
    found: dict[Place, Statement] = {}
    waiting = [one.place for one in modules[example].statements]
    while waiting:
        if (place := waiting.pop()) not in found:
            found[place] = statement = modules.statement(place)
            waiting += [*statement.needs, *statement.changed_by]
    return dict(sorted(found.items()))


@dataclass(frozen=True)
class _Parsed:
    place: Place
    span: range
    is_import: bool
    binds: frozenset[str]
    changes: frozenset[str]  # in place, as `steps.append(x)` does
    uses: frozenset[Name]  # dotted as they are written, such as `helper.f`


@dataclass(frozen=True)
class _Module:
    source: str
    statements: tuple[_Parsed, ...]
    imports: tuple[tuple[str, str], ...]


@lru_cache(256)  # many examples import the same helpers
def _module(name: str, source: str) -> _Module:
    body, lines = ast.parse(source).body, source.encode().splitlines(keepends=True)
    statements = (_parsed((name, n), node, lines) for n, node in enumerate(body))
    imports = (pair for node in body for pair in _imported(node))
    return _Module(source, tuple(statements), tuple(imports))


class _Modules(dict[str, _Module]):
    """Each is read when it is first needed, so that an example depends on no others."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def __missing__(self, name: str) -> _Module:
        try:
            self[name] = _module(name, decode_source((self._folder / f"{name}.py").read_bytes()))
        except (OSError, SyntaxError, ValueError):  # its import never ran, or it is a package
            self[name] = _module(name, "")
        return self[name]

    def statement(self, place: Place) -> Statement:
        module, number = place
        parsed = self[module].statements[number]
        lines = highlighted_lines(self[module].source, "python")
        pairs = [(name, x) for at, name in self._names_needed(parsed) for x in self[at].statements]
        return Statement(
            first=parsed.span[0],
            lines=tuple(lines[number - 1] for number in parsed.span),
            names=tuple(sorted(parsed.changes or parsed.binds)),
            is_import=parsed.is_import,
            needs=tuple(sorted({x.place for name, x in pairs if name in x.binds})),
            changed_by=tuple(sorted({x.place for name, x in pairs if name in x.changes})),
        )

    def _names_needed(self, statement: _Parsed) -> set[Name]:
        """Those that it uses, and what each stands for in the module that it was imported from."""
        waiting = list(statement.uses)
        seen: set[Name] = set()
        while waiting:
            module, path = waiting.pop()
            if (module, path) not in seen:
                seen.add((module, path))
                waiting += _origins(path, self[module].imports)
        return {(module, path.split(".")[0]) for module, path in seen}


def _origins(path: str, imports: Iterable[tuple[str, str]]) -> Iterator[Name]:
    """Where among the examples a dotted name may come from, and what it is called there."""
    head, dot, rest = path.partition(".")
    for bound, origin in imports:
        if bound in {head, "*"}:
            whole = origin.replace("*", head) + dot + rest
            module, _, name = whole.removeprefix(f"{EXAMPLES}.").partition(".")
            if whole.startswith(f"{EXAMPLES}.") and name:
                yield module, name


def _imported(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, with the full name of what it stands for."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            yield (alias.asname, alias.name) if alias.asname else (top, top)
    elif isinstance(node, ast.ImportFrom):
        origin = ".".join(filter(None, [EXAMPLES if node.level else "", node.module]))
        yield from ((alias.asname or alias.name, f"{origin}.{alias.name}") for alias in node.names)
    elif isinstance(node, ast.If | ast.Try | ast.ExceptHandler | ast.With):
        yield from (pair for child in ast.iter_child_nodes(node) for pair in _imported(child))


def _parsed(place: Place, node: ast.stmt, lines: list[bytes]) -> _Parsed:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    span = range(first, (node.end_lineno or first) + 1)
    *above, last = lines[first - 1 : span[-1]]
    code = b"".join([*above, last[: node.end_col_offset]])[node.col_offset :]  # as in `a; b`
    table = symtable.symtable(code.decode(), place[0], "exec")
    binds = {x.get_name() for x in table.get_symbols() if x.is_assigned() or x.is_imported()}
    uses = set(_globals_used(table))
    if isinstance(node, ast.For):  # its variable owes nothing to another loop's of the same name
        uses -= _names_in(node.target) - _names_in(node.iter)
    elif isinstance(node, ast.AugAssign):
        uses |= _names_in(node.target)
    return _Parsed(
        place,
        span,
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        binds=frozenset(binds),
        changes=frozenset(_changed(node)),
        uses=frozenset(_paths_used(place[0], node, uses)),
    )


def _paths_used(module: str, statement: ast.stmt, names: set[str]) -> Iterator[Name]:
    """The dotted names that begin with one of `names`, or with an import inside the statement."""
    nodes = list(ast.walk(statement))
    inner = [pair for node in nodes[1:] if isinstance(node, ast.stmt) for pair in _imported(node)]
    for path in {_dotted(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute)}:
        if path.partition(".")[0] in names:
            yield module, path
        yield from _origins(path, inner)


def _dotted(node: ast.expr) -> str:
    """Such as `a.b.c`. It begins with a dot if it hangs from anything but a name."""
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _globals_used(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (x.get_name() for x in table.get_symbols() if x.is_referenced() and x.is_global())
    for inner in table.get_children():
        yield from _globals_used(inner)


def _changed(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return
    for node in ast.walk(statement):
        match node:
            case (
                ast.Subscript(value=target, ctx=ast.Store())
                | ast.Attribute(value=target, ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=target)))
            ):
                while isinstance(target, ast.Subscript):
                    target = target.value
                if isinstance(target, ast.Name):
                    yield target.id
