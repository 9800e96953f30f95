"""A proof in words that a player can follow."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from noguess.deduction.constraints import Constraint
from noguess.deduction.knowledge import TOTAL, Knowledge, Proof
from noguess.explaining.arguments import Comparison, Link, Refutation, compare, refute
from noguess.explaining.patterns import Pattern, pattern_of
from noguess.explaining.short_proofs import regions
from noguess.explaining.steps import Step, Timeline
from noguess.model.wording import MOST_NAMED, counted, listed

_MOST_REFUTED = 8  # Cells that are tried for the shortest refutation.
_MOST_LINKS = 60
_MOST_REGROUPED = 8  # Up to so many constraints, each group is tried for a later argument.


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Narrator:
    """Puts a proof into words. `knowledge` must be as it was before the proof is acted on."""

    def __init__(self, proof: Proof, knowledge: Knowledge, paper: bool) -> None:
        self._proof = proof
        self._paper = paper
        self._knowledge = knowledge
        # Each argument takes the cells that it shows out of both of these.
        self._constraints = {name: knowledge[name] for name in proof.constraints}
        self._to_show = proof.is_mine

    def tell(self, pattern: Pattern | None) -> str:
        proof = self._proof
        sentences = [self._naming(pattern)] if pattern else []
        if proof.uses_total:
            sentences.append(self._mines_left())
        if len(proof.constraints) > 1:
            sentences += self._several()
        elif proof.uses_total:
            sentences.append(f"So {self._verdict(proof.safe, proof.mines)}.")
        else:
            sentences.append(self._one_clue(proof))
        return " ".join(map(_capital, sentences))

    def _naming(self, pattern: Pattern) -> str:
        name = f"a {pattern.needs} pattern"
        clues = self._names(pattern.clues)
        if pattern.reduced:
            return f"Less the mines already found, {clues} make {name}."
        return f"{clues} make {name}." if len(pattern.clues) > 2 else f"This is {name}."

    def _mines_left(self) -> str:
        knowledge = self._knowledge
        found, left = len(knowledge.found), knowledge[TOTAL].mines
        total, cells = found + left, counted(knowledge.undecided_count, "undecided cell")
        if not found:
            return f"The board has {counted(total, 'mine')} for its {cells}."
        return (
            f"The board has {counted(total, 'mine')} and {found} {_is(found)} found, "
            f"which leaves {total} - {found} = {left} for the {cells}."
        )

    def _one_clue(self, proof: Proof) -> str:
        (clue,) = proof.clues
        cells, needs = self._knowledge[clue]
        found = self._knowledge.shown[clue] - needs
        if needs == 0:
            reason = f"already touches {counted(found, 'mine')}" if found else "touches no mine"
        elif found:
            reason = f"needs {counted(needs, 'more mine')} and has {counted(needs, 'cell')} left"
        elif self._paper:  # Where a cell that is proved safe stays covered.
            reason = f"has only {counted(len(cells), 'undecided neighbour')}"
        else:
            reason = f"has only {counted(len(cells), 'covered neighbour')}"
        return f"{self._name(clue)} {reason}, so {self._verdict(proof.safe, proof.mines)}."

    def _several(self) -> list[str]:
        """One argument after another, each resting on those before, until every cell is shown."""
        sentences: list[str] = []
        while self._to_show:
            argument, shown = self._next_argument(is_first=not sentences)
            sentences += argument
            mines, safe = self._proof.mines & shown, self._proof.safe & shown
            before = self._constraints
            self._constraints = {name: each.given(mines, safe) for name, each in before.items()}
            self._to_show = {cell: self._to_show[cell] for cell in self._to_show.keys() - shown}
        return sentences

    def _next_argument(self, is_first: bool) -> tuple[list[str], set[int]]:
        """The plainest argument for some of the cells that are left, and those cells."""
        proof, to_show = self._proof, self._to_show
        names, constraints = list(self._constraints), list(self._constraints.values())
        if link := _next_link(constraints, to_show):
            return [f"Now {self._link(link, 'makes')}."], set(link.cells)
        comparisons = list(self._comparisons(is_first))
        comparison = next(filter(self._is_plain, comparisons), None)
        refutation = None if comparison else _refutation(constraints, to_show)
        if refutation:
            alike = next(
                cells for cells in regions(constraints).values() if refutation.cell in cells
            )
            alike = [cell for cell in alike if cell in to_show]
            return self._refuting(refutation, alike), set(alike)
        if comparison := comparison or next(iter(comparisons), None):
            return self._comparing(comparison, is_first), {*comparison.mines, *comparison.safe}
        verdict = self._verdict(proof.safe & to_show.keys(), proof.mines & to_show.keys())
        return [f"Try every layout that fits {self._names(names)}: in each, {verdict}."], {*to_show}

    def _comparisons(self, is_first: bool) -> Iterator[Comparison]:
        """The comparisons that show a cell. The first argument must use every constraint."""
        constraints = self._constraints
        groups: list[Sequence[int]] = [list(constraints)]
        if not is_first:
            left = [name for name in constraints if constraints[name].cells]
            sizes = range(2, len(left) + 1) if len(left) <= _MOST_REGROUPED else [len(left)]
            groups = [group for size in sizes for group in combinations(left, size)]
        for names in groups:
            if found := compare([constraints[name] for name in names], self._to_show):
                more, fewer = ([names[place] for place in side] for side in found[:2])
                yield found._replace(more=more, fewer=fewer)

    def _is_plain(self, comparison: Comparison) -> bool:
        """Whether neither side counts a cell twice."""
        return not (self._overlap(comparison.more) or self._overlap(comparison.fewer))

    def _overlap(self, names: Sequence[int]) -> bool:
        cells = [self._constraints[name].cells for name in names]
        return len(frozenset().union(*cells)) < sum(map(len, cells))

    def _comparing(self, comparison: Comparison, is_first: bool) -> list[str]:
        more, fewer = comparison.more, comparison.fewer
        many, few = (sum(self._constraints[name].mines for name in side) for side in (more, fewer))
        mines, safe = set(comparison.mines), set(comparison.safe)
        difference, others = f"{many} - {few} = {many - few}", counted(len(mines), "other cell")
        both = self._verdict(safe, mines)
        first, second = self._short_names(more, fewer)

        if not self._is_plain(comparison):
            argument = self._cancelling(comparison, difference)
        elif more == [TOTAL]:
            argument = f"That leaves {difference} for the {others}, so {both}."
        elif fewer == [TOTAL]:
            argument = f"That leaves {few} - {many} = 0 for the other cells, so {both}."
        elif not mines:
            argument = (
                f"Every cell left to {first} also touches {second}, and those cells hold all "
                f"the mines of both, so {both}."
            )
        elif not safe:
            argument = (
                f"Every cell left to {second} also touches {first}. That leaves {difference} "
                f"for the {others}, so {both}."
            )
        else:
            argument = (
                f"The cells that {first} shares with {second} hold at most {few}. That leaves "
                f"{difference} for its {others}, so {self._verdict((), mines)}. The shared cells "
                f"then hold all that {second} needs, so {self._verdict(safe, ())}."
            )
        # At first, what the total leaves has just been said.
        sides = [side for side in (more, fewer) if side != [TOTAL] or not is_first]
        needs = (", and " if len(more + fewer) == 2 else "; ").join(map(self._needs, sides))
        return [f"{needs}." if is_first else f"Now {needs}.", argument]

    def _cancelling(self, comparison: Comparison, difference: str) -> str:
        """The argument where the clues of one side overlap."""
        mines, safe = set(comparison.mines), set(comparison.safe)
        if not mines:
            left = "no mine for the rest"
        elif not safe:
            left = f"{difference} for {self._cells(mines)}"
        else:
            left = f"{difference} more in {self._cells(mines)} than in {self._cells(safe)}"
        if repeated := [cell for cell, times in Counter(comparison.mines).items() if times > 1]:
            left += f", counting {self._cells(repeated)} more than once"
        return (
            "Take one sum from the other, and the cells that both count equally often "
            f"cancel. That leaves {left}, so {self._verdict(safe, mines)}."
        )

    def _short_names(self, more: Sequence[int], fewer: Sequence[int]) -> tuple[str, str]:
        """What to call two sides that were just named in full."""
        if len(more) == len(fewer) == 1:
            numbers = [self._knowledge.shown.get(side[0]) for side in (more, fewer)]
            if numbers[0] != numbers[1]:
                return f"the {numbers[0]}", f"the {numbers[1]}"
            return "the first", "the second"
        first = self._name(more[0]) if len(more) == 1 else "the first group"
        second = self._name(fewer[0]) if len(fewer) == 1 else "the second group"
        if min(len(more), len(fewer)) == 1:
            return first.replace("first ", ""), second.replace("second ", "")
        return first, second

    def _refuting(self, refutation: Refutation, alike: Collection[int]) -> list[str]:
        """The argument for one cell, and so for the cells that are in the same constraints."""
        proof, cell = self._proof, refutation.cell
        opposite = "safe" if cell in proof.mines else "a mine"
        sentences = [f"Suppose that {self._cell(cell)} were {opposite}."]
        for link in refutation.links:
            then = "" if sentences[1:] else "Then "
            sentences.append(f"{then}{self._link(link, 'would make')}.")
        broken = proof.constraints[refutation.broken]
        fault = "too many mines" if refutation.too_many else "too few cells for its mines"
        sentences.append(
            f"That would leave {'the board' if broken == TOTAL else self._name(broken)} {fault}, "
            f"so {self._verdict(proof.safe & {cell}, proof.mines & {cell})}."
        )
        if others := set(alike) - {cell}:
            sentences.append(f"The same goes for {self._cells(others)}.")
        return sentences

    def _link(self, link: Link, verb: str) -> str:
        kind = ("mines" if len(link.cells) > 1 else "a mine") if link.are_mines else "safe"
        name = self._name(self._proof.constraints[link.place])
        return f"{name} {verb} {self._cells(link.cells)} {kind}"

    def _needs(self, names: Sequence[int]) -> str:
        needs = [self._constraints[name].mines for name in names]
        reduced = needs != [self._knowledge.shown.get(name) for name in names]
        mines = counted(sum(needs), "more mine" if reduced else "mine")
        if len(names) == 1:
            return f"{self._name(names[0])} needs {mines}"
        if len(names) <= MOST_NAMED:
            mines = f"{' + '.join(map(str, needs))} = {mines}"
        apart = "" if self._overlap(names) else "share no undecided cell and "
        return f"{self._names(names)} {apart}need {mines}"

    def _verdict(self, safe: Collection[int], mines: Collection[int]) -> str:
        clauses = [f"{self._cells(safe)} {_is(len(safe))} safe"] if safe else []
        if mines:
            clauses.append(f"{self._cells(mines)} {'are mines' if len(mines) > 1 else 'is a mine'}")
        return ", and ".join(clauses)

    def _name(self, name: int) -> str:
        if name == TOTAL:
            return "the mine total"
        return f"the {self._knowledge.shown[name]} at {self._cell(name)}"

    def _names(self, names: Iterable[int]) -> str:
        return listed([self._name(name) for name in names], "clue")

    def _cell(self, cell: int) -> str:
        row, column = divmod(cell, self._knowledge.shape.width)
        return f"({row},{column})"

    def _cells(self, cells: Iterable[int]) -> str:
        return listed([self._cell(cell) for cell in sorted(cells)], "cell")


def _next_link(constraints: Sequence[Constraint], to_show: Mapping[int, bool]) -> Link | None:
    for place, constraint in enumerate(constraints):
        if constraint.is_decisive and (shown := sorted(constraint.cells & to_show.keys())):
            return Link(place, shown, constraint.mines > 0)
    return None


def _refutation(
    constraints: Sequence[Constraint], to_show: Mapping[int, bool]
) -> Refutation | None:
    if len(constraints) > _MOST_LINKS:
        return None
    cells = sorted(to_show, key=lambda cell: (to_show[cell], cell))[:_MOST_REFUTED]
    found = filter(None, (refute(constraints, cell, to_show[cell]) for cell in cells))
    return min(found, key=lambda each: len(each.links), default=None)


def _is(count: int) -> str:
    return "is" if count == 1 else "are"


def step_of(
    proof: Proof, knowledge: Knowledge, timeline: Timeline, place: int, paper: bool = False
) -> Step:
    """A proof as users are given it."""
    cell, pattern = knowledge.shape.cell, pattern_of(proof, knowledge)
    return Step(
        tuple(map(cell, proof.clues)),
        proof.uses_total,
        frozenset(map(cell, proof.safe)),
        frozenset(map(cell, proof.mines)),
        pattern.name if pattern else None,
        Narrator(proof, knowledge, paper).tell(pattern),
        timeline,
        place,
    )
