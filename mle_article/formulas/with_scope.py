"""With a scope, relations are tested at its seeded points, and inequalities are searched.

A formula's own tag asks for all of it to be tested. A page's default scope asks only for results.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .evaluate.claims import trials
from .evaluate.declarations import Declarations, declarations
from .evaluate.points import Seed
from .evaluate.relations import Trial
from .evaluate.scopes import Scope
from .evaluate.tightest import search
from .findings import Findings
from .limits import Refusal
from .read.claims import Claim, read_claim
from .read.layout import Chain, split
from .read.links import Link, links, never_tested
from .read.plain_numbers import is_plain
from .read.premises import is_premise
from .read.statements import Statement, refuse_unread_conditions, statements
from .read.tokens import Row
from .read.tree import Cases
from .without_scope import audit_ends, stray

POINTS, SLOW_POINTS, INEQUALITY_POINTS = 6, 3, 24
MOST_POINTS = 96  # drawn in search of each case, or of points that meet a condition


@dataclass
class _Progress:
    """The trials that a claim has passed."""

    claim: Claim
    report: str = ""
    passed: dict[Seed, list[Trial]] = field(default_factory=dict)


@dataclass(frozen=True)
class ScopedAudit:
    scope: Scope
    varying: str | None
    effort: int
    found: Findings

    @property
    def declared(self) -> Declarations:
        return declarations(self.scope)

    def everything(self, row: Row) -> None:
        parts = statements(row, self.declared)
        chains = [chain for statement in parts for chain in statement.claims]
        if not any(chain.relations for chain in chains):
            raise Refusal("the formula has a check tag but no relation to test")
        for chain in chains:
            if not chain.relations:
                raise stray(chain.sides[0])
        self._test(row, [(link, s) for s in parts for chain in s.claims for link in links(chain)])

    def has_results(self, row: Row, inline: bool) -> bool:
        """Whether a default scope has any part to play in this formula."""
        chains = [chain for s in statements(row, self.declared) for chain in s.claims]
        tested = [link for chain in chains for link in self._results(chain, inline)[0]]
        return not all(map(self._is_plain, tested))

    def results(self, row: Row, inline: bool) -> None:
        chosen: list[tuple[Link, Statement]] = []
        for statement in statements(row, self.declared):
            for chain in statement.claims:
                tested, left_alone = self._results(chain, inline)
                chosen += [(link, statement) for link in tested]
                self.found.left_alone += left_alone
        self._test(row, chosen)

    def _is_plain(self, link: Link) -> bool:
        return is_plain(link.left, self.declared) and is_plain(link.right, self.declared)

    def _results(self, chain: Chain, inline: bool) -> tuple[list[Link], list[Link]]:
        """A chain's links to test, and those to leave alone."""
        tested: list[Link] = []
        left_alone: list[Link] = []
        for link in links(chain):
            # Once a chain has stated a result, the rest goes on about it, as in μ̂ = x̄ = 3.
            premise = all(map(self._is_plain, tested)) and is_premise(link, self.declared)
            remark = inline and (never_tested(link) or not link.left or not link.right)
            if (premise or remark) and not self._is_plain(link):
                left_alone.append(link)
            else:
                tested.append(link)
        return tested, left_alone

    def _test(self, row: Row, chosen: Sequence[tuple[Link, Statement]]) -> None:
        refuse_unread_conditions(row)
        claims = [read_claim(link, s, self.declared, self.varying) for link, s in chosen]
        symbolic = [claim for claim in claims if self._is_symbolic(claim)]
        wanted = self._points_wanted(symbolic)
        progress = [_Progress(claim) for claim in claims]
        for index in range(self.effort * MOST_POINTS if wanted > 1 else 1):
            pending = [one for one in progress if self._needs_more(one, wanted)]
            if not pending:
                break
            for one in pending:
                self._try(one, Seed(self.scope, index))
        for one in progress:
            if gap := self._gap(one):
                raise Refusal(gap)
        for one in progress:
            if one.claim in symbolic and wanted > 1:
                search(one.claim, list(one.passed), self.effort)
        for chain in split(row).chains:
            audit_ends(chain, [is_plain(side, self.declared) for side in chain.sides], self.found)
        for one in progress:
            self.found.passed(one.report, [t for at in one.passed.values() for t in at])
        self.found.points = min((len(p.passed) for p in progress if p.claim in symbolic), default=0)
        self.found.spot_checked = any(claim.relation.inequality for claim in symbolic)

    def _is_symbolic(self, claim: Claim) -> bool:
        keys = [key for relation in (claim.relation, *claim.conditions) for key in relation.keys]
        keys += [key for fold in claim.ranges for key in fold.keys]
        return any(key in self.declared for key in keys)

    def _try(self, progress: _Progress, seed: Seed) -> None:
        for trial in trials(progress.claim, seed, self.found.work):
            if progress.report:
                trial.confirm()
            else:
                progress.report = trial.run()
            progress.passed.setdefault(seed, []).append(trial)

    def _needs_more(self, progress: _Progress, wanted: int) -> bool:
        enough = wanted if self._is_symbolic(progress.claim) else 1
        return len(progress.passed) < enough or (enough > 1 and bool(self._gap(progress)))

    def _gap(self, progress: _Progress) -> str | None:
        """What the points so far have left untried, if anything."""
        relation, exercised = progress.claim.relation, self.found.work.exercised
        if not progress.passed:
            conditions = " and ".join(str(one.link) for one in progress.claim.conditions)
            return (
                f"cannot test {relation.link}: no point of the scope meets "
                f"{conditions or 'its range'}, so draw points that do"
            )
        for node in relation.nodes if self._is_symbolic(progress.claim) else ():
            if isinstance(node, Cases) and not exercised.issuperset(node.parts[::2]):
                return "no point of the scope reaches one of the cases: draw so that each occurs"
        for variable in relation.varying:
            if (key := variable.keys[0]) not in exercised:
                return f"neither side changes with {key}: name a drawn symbol in {{in=...}}"
        return None

    def _points_wanted(self, symbolic: Sequence[Claim]) -> int:
        point = Seed(self.scope).point()
        if not symbolic or not (point.drawn or point.experiments):
            return 1
        inequality = any(claim.relation.inequality for claim in symbolic)
        if any(claim.relation.slow for claim in symbolic):
            return self.effort * (POINTS if inequality else SLOW_POINTS)
        return self.effort * (INEQUALITY_POINTS if inequality else POINTS)
