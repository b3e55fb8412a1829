"""Solving a conjunction for many bindings at once, by joins."""

from collections.abc import Iterable, Sequence, Set
from typing import TYPE_CHECKING, cast

import numpy as np

from rulelearn.arrays import Bools, Ints
from rulelearn.data.relations.bias import Signature, indicator
from rulelearn.data.relations.bindings import Bindings, stacked, united
from rulelearn.data.relations.builtins import BUILTINS, COMPARISONS, TYPE_TESTS, solutions
from rulelearn.data.relations.goals import occurrences, planned
from rulelearn.data.relations.program import CUT
from rulelearn.data.relations.relation import Matches, Positions, numbered
from rulelearn.data.relations.symbols import MISSING
from rulelearn.data.relations.tabling import Tables
from rulelearn.errors import InputError, LimitError
from rulelearn.logic.literals import Body, Clause, Literal, Not
from rulelearn.logic.printing import literal_text
from rulelearn.logic.terms import ANONYMOUS, Compound, Term, Variable, substitute, variables_of

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background

# A join larger than the first figure is made in pieces. The others are refused.
BINDINGS_AT_ONCE = 1_000_000
MAX_BINDINGS_HELD = 10_000_000
MAX_BINDINGS_TRIED = 200_000_000

_Steps = Sequence[tuple[Literal, Set[Variable]]]


class UnboundError(InputError):
    """A goal was reached before the arguments that it needs had values."""

    place = ""

    def __str__(self) -> str:
        return f"{self.place}: " * bool(self.place) + super().__str__()


class _Never(Exception):
    """The conjunction fails whatever the values are, so its later goals need not be callable."""


class _TooLarge(Exception):
    def __init__(self, counts: Ints) -> None:
        self.counts = counts


class Prover:
    """Every goal is tried even with no bindings left, so a run on none checks that all can be called."""

    def __init__(self, background: "Background") -> None:
        self.symbols, self.program = background.symbols, background.program
        self._relations = background.relations
        self._tables = Tables(self.program, self._derive)

    def solve(self, body: Body, bindings: Bindings, wanted: Set[Variable] = frozenset()) -> Bindings:
        """The distinct values of the wanted variables under which the body holds."""
        try:
            found = self._run(planned(body, bindings.values.keys(), wanted), bindings).keeping(wanted)
        except _Never:
            return _nothing(wanted)
        return found.without_repeats()

    def holds(self, body: Body, bindings: Bindings) -> Bools:
        return self.solve(body, bindings.as_questions()).answered(bindings.size)

    def look_up(self, signature: Signature, positions: Positions, keys: Ints) -> tuple[Matches, Ints]:
        """The tuples of a predicate that match each key, and the matrix that they are columns of."""
        if signature in self.program.rules:
            return self._tables.look_up(signature, positions, keys)
        if signature not in self._relations:
            raise self.program.unknown(signature, "")
        return self._relations[signature].matches(positions, keys), self._relations[signature].columns

    def check_call(self, signature: Signature, positions: Positions) -> None:
        """Raise an UnboundError unless the predicate can be called with only those arguments given."""
        if signature in self.program.rules:
            self.look_up(signature, positions, np.empty((len(positions), 0), dtype=np.intp))

    def entered(self, head: Compound, positions: Iterable[int], keys: Ints) -> Bindings:
        """The values that each call gives to the variables of a head."""
        bindings = Bindings(np.arange(keys.shape[1]), {})
        for position, codes in zip(positions, keys, strict=True):
            bindings = self._unified(head.args[position], codes, bindings)
        return bindings

    def _run(self, steps: _Steps, bindings: Bindings, n_pieces: int = 1) -> Bindings:
        for number, (literal, live) in enumerate(steps):
            try:
                bindings = self._step(literal, bindings, live).keeping(live)
            except _TooLarge as join:
                return self._in_pieces(steps[number:], bindings, join.counts, n_pieces)
        return bindings

    def _in_pieces(self, steps: _Steps, bindings: Bindings, counts: Ints, n_pieces: int) -> Bindings:
        total = int(counts.sum())
        joining = counts.nonzero()[0]
        cuts = counts[joining].cumsum().searchsorted(np.arange(0, total, BINDINGS_AT_ONCE // 2)[1:])
        pieces = np.split(joining, np.unique(cuts.clip(1, len(joining) - 1)))
        results: list[Bindings] = []
        for rows in pieces:
            if (
                total * n_pieces > MAX_BINDINGS_TRIED
                or sum(done.size for done in results) > MAX_BINDINGS_HELD
            ):
                raise LimitError(
                    f"Joining {literal_text(steps[0][0])} takes about {total * n_pieces:,} bindings: "
                    "too many. Put a narrower condition before it, or use fewer examples at a time."
                )
            results.append(self._run(steps, bindings.take(rows), n_pieces * len(pieces)).without_repeats())
        return united(results)

    def _step(self, literal: Literal, bindings: Bindings, live: Set[Variable]) -> Bindings:
        if isinstance(literal, Not):
            return bindings.where(~self.holds(literal.body, bindings))
        goal = cast(Compound, literal)
        given = tuple(at for at, term in enumerate(goal.args) if _is_bound(term, bindings))
        if self.program.defines(goal.signature) or not self.program.knows(goal.signature):
            keys = stacked([self._codes(goal.args[at], bindings) for at in given], bindings.size)
            outputs = {at: term for at, term in enumerate(goal.args) if at not in given}
            return self._joined(*self.look_up(goal.signature, given, keys), outputs, bindings, live)
        if _never_holds(goal, len(given)):
            raise _Never
        if goal.name == "var":
            return bindings
        if goal.name == "=" and given:
            return self._assigned(goal.args[1 - given[0]], goal.args[given[0]], bindings)
        if len(given) == 2 and (kept := self._compared(goal, bindings)) is not None:
            return bindings.where(kept)
        if goal.signature in BUILTINS and any(
            set(needs) <= set(given) for needs in BUILTINS[goal.signature].needs
        ):
            return self._interpreted(goal, bindings, live)
        raise UnboundError(f"{literal_text(goal)} is reached before its arguments have values.")

    def _joined(
        self,
        matches: Matches,
        columns: Ints,
        outputs: dict[int, Term],
        bindings: Bindings,
        live: Set[Variable],
    ) -> Bindings:
        named = [term for term in outputs.values() if term != ANONYMOUS]
        outputs = {
            at: term
            for at, term in outputs.items()
            if term in live or isinstance(term, Compound) or named.count(term) > 1
        }
        if not outputs:
            return bindings.where(matches.counts > 0)
        counts = matches.counts
        if counts.max(initial=0) > 1:  # repeats that dead variables left are dropped before they multiply
            counts = counts * np.bincount(bindings.distinct_rows(), minlength=bindings.size)
            if np.count_nonzero(counts) > 1 and counts.sum() > BINDINGS_AT_ONCE:
                raise _TooLarge(counts)
        rows, found = matches._replace(counts=counts).pairs()
        joined = bindings.take(rows).as_questions()
        for at, term in outputs.items():
            joined = self._unified(term, columns[at].take(found), joined)
        return joined._replace(origin=bindings.origin.take(rows.take(joined.origin)))

    def _unified(self, term: Term, codes: Ints, bindings: Bindings) -> Bindings:
        """Match a term against the code that `codes` has for each question."""
        if len(codes) != bindings.size:
            codes = codes.take(bindings.origin)
        if isinstance(term, Variable) and term not in bindings.values:
            return (
                bindings if term.is_anonymous else bindings._replace(values={**bindings.values, term: codes})
            )
        if not isinstance(term, Compound):
            return bindings.where((codes == self._codes(term, bindings)) & (codes != MISSING))
        arguments = self.symbols.arguments(codes, term.signature)
        matched = bindings.as_questions().take(np.flatnonzero(arguments.any(axis=0)))
        for argument, inner in zip(term.args, arguments, strict=True):
            matched = self._unified(argument, inner, matched)
        return matched._replace(origin=bindings.origin.take(matched.origin))

    def _assigned(self, term: Term, value: Term, bindings: Bindings) -> Bindings:
        return self._unified(term, self._codes(value, bindings), bindings)

    def _codes(self, term: Term, bindings: Bindings) -> Ints:
        """The value of a bound term in each row."""
        if isinstance(term, Variable):
            return bindings.values[term]
        variables = list(dict.fromkeys(variables_of(term)))
        if not variables:
            return np.full(bindings.size, self.symbols.code(term))
        keys = bindings.matrix(variables)
        numbers, firsts = numbered(keys)
        rows = self.symbols.decode(keys[:, firsts])
        built = [substitute(term, dict(zip(variables, row, strict=True))) for row in rows]
        return self.symbols.encode(built).take(numbers) * keys.all(axis=0)

    def _compared(self, goal: Compound, bindings: Bindings) -> Bools | None:
        """The common tests, without leaving NumPy."""
        if goal.name == "\\=":
            left, right = (self._codes(term, bindings) for term in goal.args)
            return (left != right) & (left != MISSING) & (right != MISSING)
        if goal.name in COMPARISONS and not any(isinstance(term, Compound) for term in goal.args):
            return COMPARISONS[goal.name](
                *(self.symbols.numbers(self._codes(t, bindings)) for t in goal.args)
            )
        return None

    def _interpreted(self, goal: Compound, bindings: Bindings, live: Set[Variable]) -> Bindings:
        """Run a built-in once for each distinct tuple of inputs."""
        variables = dict.fromkeys(occurrences([goal]))
        inputs = [variable for variable in variables if variable in bindings.values]
        outputs = [variable for variable in variables if variable not in bindings.values]
        keys = bindings.matrix(inputs)
        numbers, firsts = numbered(keys)
        counts, found = np.zeros(len(firsts), dtype=np.intp), []
        for number, row in enumerate(self.symbols.decode(keys[:, firsts])):
            new = list(solutions(cast(Compound, substitute(goal, dict(zip(inputs, row, strict=True))))))
            counts[number] = len(new)
            found += new
            if len(found) > BINDINGS_AT_ONCE:
                raise LimitError(f"{literal_text(goal)} has over {BINDINGS_AT_ONCE:,} solutions. Narrow it.")
        columns = stacked(
            [self.symbols.encode([each[name] for each in found]) for name in outputs], len(found)
        )
        starts = counts.cumsum() - counts
        matches = Matches(
            counts.take(numbers) * keys.all(axis=0), starts.take(numbers), np.arange(len(found))
        )
        return self._joined(matches, columns, dict(enumerate(outputs)), bindings, live)

    def _derive(self, signature: Signature, positions: Positions, keys: Ints) -> Ints:
        """The tuples that a predicate's facts, then its rules, give for the calls."""
        found = []
        if (facts := self._relations.get(signature)) is not None:
            found.append(facts.columns.take(facts.matches(positions, keys).pairs()[1], axis=1))
        for clause in self.program.rules[signature]:
            try:
                tuples, committed = self._applied(clause, positions, keys)
            except UnboundError as error:
                error.place = error.place or clause.place
                raise
            found.append(tuples)
            keys = keys[:, ~committed]
        return np.concatenate(found, axis=1)

    def _applied(self, clause: Clause, positions: Positions, keys: Ints) -> tuple[Ints, Bools]:
        """The clause's answers, and the calls for which it passed a cut."""
        head, body = clause.head, clause.body
        outputs = [term for at, term in enumerate(head.args) if at not in positions]
        wanted = set(occurrences([Compound("", tuple(outputs))]))
        bindings, committed = self.entered(head, positions, keys), np.zeros(keys.shape[1], dtype=bool)
        while CUT in body:
            guard, body = body[: body.index(CUT)], body[body.index(CUT) + 1 :]
            bindings = self.solve(guard, bindings, wanted | set(occurrences(body))).firsts()
            committed[bindings.origin] = True
        bindings = self.solve(body, bindings, wanted)
        if not all(_is_bound(term, bindings) for term in outputs):
            raise UnboundError(f"{indicator(head.signature)} leaves an argument without a value.")
        given = dict(zip(positions, keys.take(bindings.origin, axis=1), strict=True))
        columns = [given[at] if at in given else self._codes(t, bindings) for at, t in enumerate(head.args)]
        return stacked(columns, bindings.size), committed


def _never_holds(goal: Compound, n_given: int) -> bool:
    if goal.name in TYPE_TESTS or goal.name in ("\\=", "=="):
        return n_given < len(goal.args)
    return goal.name in ("fail", "false") or (goal.name == "var" and n_given == 1)


def _is_bound(term: Term, bindings: Bindings) -> bool:
    if isinstance(term, Compound):
        return all(variable in bindings.values for variable in variables_of(term))
    return not isinstance(term, Variable) or term in bindings.values


def _nothing(variables: Iterable[Variable]) -> Bindings:
    empty = np.empty(0, dtype=np.intp)
    return Bindings(empty, dict.fromkeys(variables, empty))
