"""A proof in words that a player can follow.

Counts go without thousands separators here, since 1,200 would read as a cell.
"""

from collections.abc import Collection, Iterable, Sequence

from noguess.analysis.reasoning.arguments import Comparison, Refutation, compare, refute
from noguess.analysis.reasoning.knowledge import TOTAL, Knowledge, Proof
from noguess.analysis.reasoning.patterns import Pattern, pattern_of
from noguess.analysis.steps import Step, Timeline

_MOST_NAMED = 12
_MOST_REFUTED = 8  # Cells that are tried for the shortest refutation.
_MOST_LINKS = 60


def listed(items: Sequence[str], noun: str = "") -> str:
    """As in "a, b and c". With a `noun` for them, a long list is cut short."""
    if noun and len(items) > _MOST_NAMED:
        items = [*items[: _MOST_NAMED - 2], f"{len(items) - _MOST_NAMED + 2} other {noun}s"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Narrator:
    """Words proofs as `knowledge` stands, which is before they are acted on."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge

    def tell(self, proof: Proof, pattern: Pattern | None) -> str:
        sentences = [self._naming(pattern)] if pattern else []
        if proof.uses_total:
            sentences.append(self._mines_left())
        if len(proof.constraints) > 1:
            sentences += self._several(proof)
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
        total, left = knowledge.mines, knowledge.mines_left
        found, cells = total - left, counted(left + knowledge.safe_left, "undecided cell")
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
        else:
            reason = f"has only {counted(len(cells), 'covered neighbour')}"
        return f"{self._name(clue)} {reason}, so {self._verdict(proof.safe, proof.mines)}."

    def _several(self, proof: Proof) -> list[str]:
        names = proof.constraints
        constraints = [self._knowledge[name] for name in names]
        is_mine = dict.fromkeys(proof.safe, False) | dict.fromkeys(proof.mines, True)
        comparison = compare(constraints, is_mine)
        refutation = None
        if len(names) <= _MOST_LINKS and not (comparison and self._is_plain(comparison, names)):
            cells = sorted(is_mine, key=lambda cell: (is_mine[cell], cell))[:_MOST_REFUTED]
            found = filter(None, (refute(constraints, cell, is_mine[cell]) for cell in cells))
            refutation = min(found, key=lambda each: len(each.links), default=None)

        if refutation:
            sentences, shown = self._refuting(refutation, proof), {refutation.cell}
        elif comparison:
            sentences = self._comparing(comparison, names)
            shown = {*comparison.mines, *comparison.safe}
        else:
            verdict = self._verdict(proof.safe, proof.mines)
            return [
                f"{self._needs(proof.clues)}.",
                f"Try every way to lay the mines that fits them all: in each, {verdict}.",
            ]
        if len(shown) < len(is_mine):
            rest = self._verdict(proof.safe - shown, proof.mines - shown)
            sentences.append(f"The same reasoning shows that {rest}.")
        return sentences

    def _is_plain(self, comparison: Comparison, names: Sequence[int]) -> bool:
        """Whether neither side counts a cell twice."""
        sides = comparison.more, comparison.fewer
        return not any(self._overlap([names[place] for place in side]) for side in sides)

    def _overlap(self, names: Sequence[int]) -> bool:
        cells = [self._knowledge[name].cells for name in names]
        return len(frozenset().union(*cells)) < sum(map(len, cells))

    def _comparing(self, comparison: Comparison, names: Sequence[int]) -> list[str]:
        more = [names[place] for place in comparison.more]
        fewer = [names[place] for place in comparison.fewer]
        many, few = (sum(self._knowledge[name].mines for name in side) for side in (more, fewer))
        mines, safe = set(comparison.mines), set(comparison.safe)
        difference = f"{many} - {few} = {many - few}"
        sentences = [f"{self._needs(side)}." for side in (more, fewer) if side != [TOTAL]]

        if not self._is_plain(comparison, names):
            sentences.append(
                "Count a cell once for each of these that it is under. The first group then needs "
                f"{difference} more than the second, which is all that it can have."
            )
            return [*sentences, f"So {self._verdict(safe, mines)}."]
        if fewer == [TOTAL]:
            if not mines:
                sentences.append(f"That leaves {few} - {many} = 0 for the other cells,")
                return [*sentences[:-1], f"{sentences[-1]} so {self._verdict(safe, mines)}."]
        elif more == [TOTAL]:
            rest = counted(len(mines), "other cell")
            verdict = self._verdict(safe, mines)
            return [*sentences, f"That leaves {difference} for the {rest}, so {verdict}."]

        first, second = self._short_names(more, fewer)
        if not mines:
            sentences.append(
                f"Every cell left to {first} also touches {second}, and those cells hold all "
                f"the mines of both, so {self._verdict(safe, ())}."
            )
        elif not safe:
            sentences.append(
                f"Every cell left to {second} also touches {first}. That leaves {difference} "
                f"for the {counted(len(mines), 'other cell')}, so {self._verdict((), mines)}."
            )
        else:
            sentences.append(
                f"The cells that {first} shares with {second} hold at most {few}. That leaves "
                f"{difference} for its {counted(len(mines), 'other cell')}, so "
                f"{self._verdict((), mines)}. The shared cells then hold all that {second} needs, "
                f"so {self._verdict(safe, ())}."
            )
        return sentences

    def _short_names(self, more: Sequence[int], fewer: Sequence[int]) -> tuple[str, str]:
        """What to call two sides that were just named in full."""
        if len(more) == len(fewer) == 1:
            numbers = self._knowledge.shown[more[0]], self._knowledge.shown[fewer[0]]
            if numbers[0] != numbers[1]:
                return f"the {numbers[0]}", f"the {numbers[1]}"
            return "the first", "the second"
        first = self._name(more[0]) if len(more) == 1 else "the first group"
        second = self._name(fewer[0]) if len(fewer) == 1 else "the second group"
        if min(len(more), len(fewer)) == 1:
            return first.replace("first ", ""), second.replace("second ", "")
        return first, second

    def _refuting(self, refutation: Refutation, proof: Proof) -> list[str]:
        names, cell = proof.constraints, refutation.cell
        opposite = "safe" if cell in proof.mines else "a mine"
        sentences = [f"Suppose that {self._cell(cell)} were {opposite}."]
        for place, cells, are_mines in refutation.links:
            kind = ("mines" if len(cells) > 1 else "a mine") if are_mines else "safe"
            then = "" if sentences[1:] else "Then "
            sentences.append(
                f"{then}{self._name(names[place])} would make {self._cells(cells)} {kind}."
            )
        broken = names[refutation.broken]
        fault = "too many mines" if refutation.too_many else "too few cells for its mines"
        sentences.append(
            f"That would leave {'the board' if broken == TOTAL else self._name(broken)} {fault}, "
            f"so {self._verdict(proof.safe & {cell}, proof.mines & {cell})}."
        )
        return sentences

    def _needs(self, names: Sequence[int]) -> str:
        knowledge = self._knowledge
        needs = [knowledge[name].mines for name in names]
        reduced = any(knowledge.shown.get(name) != knowledge[name].mines for name in names)
        mines = counted(sum(needs), "more mine" if reduced else "mine")
        if len(names) == 1:
            return f"{self._name(names[0])} needs {mines}"
        if len(names) <= _MOST_NAMED:
            mines = f"{' + '.join(map(str, needs))} = {mines}"
        apart = "" if self._overlap(names) else "share no undecided cell, and "
        return f"{self._names(names)} {apart}need {mines}"

    def _verdict(self, safe: Collection[int], mines: Collection[int]) -> str:
        said = [f"{self._cells(safe)} {_is(len(safe))} safe"] if safe else []
        if mines:
            said.append(f"{self._cells(mines)} {'is a mine' if len(mines) == 1 else 'are mines'}")
        return ", and ".join(said)

    def _name(self, name: int) -> str:
        if name == TOTAL:
            return "the mine total"
        return f"the {self._knowledge.shown[name]} at {self._cell(name)}"

    def _names(self, names: Iterable[int]) -> str:
        return listed([self._name(name) for name in names], "clue")

    def _cell(self, cell: int) -> str:
        row, column = self._knowledge.shape.cell(cell)
        return f"({row},{column})"

    def _cells(self, cells: Iterable[int]) -> str:
        return listed([self._cell(cell) for cell in sorted(cells)], "cell")


def _is(count: int) -> str:
    return "is" if count == 1 else "are"


def step_of(proof: Proof, knowledge: Knowledge, timeline: Timeline, place: int) -> Step:
    """A proof as users are given it."""
    cell, pattern = knowledge.shape.cell, pattern_of(proof, knowledge)
    return Step(
        tuple(map(cell, proof.clues)),
        proof.uses_total,
        frozenset(map(cell, proof.safe)),
        frozenset(map(cell, proof.mines)),
        pattern.name if pattern else None,
        Narrator(knowledge).tell(proof, pattern),
        timeline,
        place,
    )
