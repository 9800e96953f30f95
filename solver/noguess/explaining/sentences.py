"""An argument in words that a player can follow, one link to a part."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from noguess.deduction.constraints import Constraint, cells_of
from noguess.explaining.arguments import (
    Likewise,
    Refutation,
    Unargued,
    argue,
    links_of,
)
from noguess.explaining.bounds import TOTAL, Cells, Link
from noguess.explaining.parts import Part
from noguess.explaining.sums import added_up, sums_of
from noguess.model.shape import Shape
from noguess.model.wording import counted, listed

_LETTERS = "ABCDEGHJKLNPQRTUVWYZ"  # Drawings use F, M, S and X, and I and O look like numbers.
_MOST_WORDS = 60  # In a part.
_LIST = re.compile(r"\(\d+,\d+\)(?:, \(\d+,\d+\))+ and (?:\(\d+,\d+\)|(\d+) other cells)")
_MOST_ADDED = 5  # The terms of one sum.
_MOST_RECALLED = 5  # The items of a list that is not the part's own cells.


class Setting(NamedTuple):
    """What the player sees of a step's constraints, just before it."""

    shape: Shape
    constraints: Mapping[int, Constraint]
    numbers: Mapping[int, int]  # What each clue shows, and the mine total.
    unproved_flags: Cells  # The player's flags on these constraints' cells.
    has_blanks: bool  # Whether a cell may be known to be safe, and yet stay covered.


class _Claim(NamedTuple):
    """Some cells hold from `least` to `most` mines, as the part at `place` says."""

    cells: Cells
    least: int
    most: int
    place: int


class Narrator:
    """Puts one step into words."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._constraints = dict(setting.constraints)  # Sums of clues are added to these.
        self._sums: dict[int, tuple[int, ...]] = {}
        self._parts: list[Part] = []
        self._letters: dict[Cells, str] = {}
        self._useful: dict[Link, set[int]] = {}  # Of the cells that a link decides, those to name.
        self._supposing: list[tuple[int, bool]] = []
        # What has been said. Whatever a case adds to these is forgotten when it ends.
        self._decided: dict[int, _Claim] = {}
        self._groups: dict[Cells, _Claim] = {}

    def tell(
        self, is_mine: Mapping[int, bool], pattern: str | None, is_hasty: bool = False
    ) -> tuple[Part, ...]:
        self._set_the_scene(pattern)
        if len(self._constraints) == 1:
            self._one_constraint(*self._constraints)
            return tuple(self._parts)
        self._sums = sums_of(self._constraints)
        sums = {name: added_up(self._constraints, terms) for name, terms in self._sums.items()}
        conclusions = argue(self._constraints, sums, is_mine, is_hasty)
        self._constraints |= sums
        self._useful = {link: is_mine.keys() & link.cells for link in conclusions}
        for link in links_of(conclusions):
            if constraint := self._constraints.get(link.constraint):
                for premise in link.premises:
                    self._useful.setdefault(premise, set()).update(premise.cells & constraint.cells)
        for link in conclusions:
            self._tell(link)
        return tuple(self._parts)

    def _set_the_scene(self, pattern: str | None) -> None:
        """Say which flags are not counted, which pattern this is, and what the total leaves."""
        if flags := self._setting.unproved_flags:
            words = "flags at {} are" if len(flags) > 1 else "flag at {} is"
            why = f"as the numbers do not prove {'them' if len(flags) > 1 else 'it'}"
            self._say(f"the {words.format(self._cells(flags))} not counted, {why}.", (), flags)
        if pattern:
            needs, _, reduced = pattern.partition(" ")
            less = "less the mines already found, " * bool(reduced)
            text = f"{less}{self._names(self._constraints)} make a {needs} pattern."
            self._say(text, self._constraints, cells_of(self._constraints.values()))
        if TOTAL in self._constraints:
            (cells, left), total = self._constraints[TOTAL], self._setting.numbers[TOTAL]
            found, undecided = total - left, counted(len(cells), "undecided cell")
            text = f"the board has {counted(total, 'mine')} for its {undecided}."
            if found:
                text = (
                    f"the board has {counted(total, 'mine')} and {found} {_is(found)} found, "
                    f"which leaves {total} - {found} = {left} for the {undecided}."
                )
            self._say(text, [TOTAL], cells, (left, left))

    def _one_constraint(self, name: int) -> None:
        cells, needs = self._constraints[name]
        found, verdict = self._setting.numbers[name] - needs, self._verdict(cells, needs > 0)
        if needs == 0:
            reason = f"already touches {counted(found, 'mine')}" if found else "touches no mine"
        elif found:
            reason = f"needs {counted(needs, 'more mine')} and has {counted(needs, 'cell')} left"
        else:
            kind = "undecided" if self._setting.has_blanks else "covered"
            reason = f"has only {counted(needs, f'{kind} neighbour')}"
        text = f"so {verdict}." if name == TOTAL else f"{self._name(name)} {reason}, so {verdict}."
        self._say(text, [name], cells, (needs, needs))

    def _tell(self, link: Link) -> _Claim | None:
        """Tell a link after those it rests on, unless it was told. Return its claim on a group."""
        cells, is_mine = link.cells, link.is_mine
        if not link.decides:
            least, most = _range_of(link)
            told = self._groups.get(cells)
            return told if told and least <= told.least <= told.most <= most else self._bound(link)
        cells = frozenset(self._useful.get(link, cells)).difference(self._decided)
        if not cells:
            return None
        verdict = self._verdict(cells, is_mine)
        if isinstance(link, Refutation):
            self._refutation(link)
        elif isinstance(link, Likewise):
            (first,) = link.premises[0].cells
            text = (
                f"The same argument fits cells that touch just the same of these clues: {verdict}."
            )
            self._decide(text, self._setting.constraints, cells, is_mine, [self._decided[first]])
        elif isinstance(link, Unargued):
            text = f"No short argument was found, but in every layout that fits, {verdict}."
            self._decide(text, self._setting.constraints, cells, is_mine)
        else:
            reason, claims, _ = self._reason(link)
            left, room = self._left(link, claims)
            if is_mine:
                is_exact = all(claim.least == claim.most for claim in claims)
                outcome = f"{'at least ' * (not is_exact)}{left} for its {_other_cells(len(room))}"
            elif link.constraint in self._sums:
                whole = self._letters[self._constraints[link.constraint].cells]
                outcome = f"no mine for the rest of {whole}"
            else:
                outcome = "no mine for its other cells"
            text = f"{reason} That leaves {outcome}, so {verdict}."
            self._decide(text, [link.constraint], cells, is_mine, claims)
        return None

    def _bound(self, link: Link) -> _Claim:
        if link.constraint in self._sums and self._is_a_whole_clue(link):
            return self._add_clues(self._sums[link.constraint])
        reason, claims, loose = self._reason(link)
        cells, (least, most) = link.cells, _range_of(link)
        left, room = self._left(link, claims)
        amount = f"at least {least}" if link.is_mine else f"at most {most}"
        is_exact = all(claim.least == claim.most for claim in claims)
        if room == cells and is_exact:
            least = most = least if link.is_mine else most
            amount = f"exactly {least}"
        letter = self._letters.get(cells)
        where = f"group {letter}" if letter else self._cells(cells)
        if link.is_mine and loose:
            others = f"Of its {len(room)} {'other ' * bool(claims)}cells, {self._recall(loose)}"
            text = (
                f"{reason} {others} can hold only {len(loose)}, which leaves {amount} for {where}."
            )
        elif claims and not link.is_mine and room != cells:
            share = f"Its {len(room)} other cells share {'at most ' * (not is_exact)}{left}"
            text = f"{reason} {share}, so {where} can hold {amount}."
        elif claims:
            text = f"{reason} That leaves {amount.rpartition(' ')[0]} {left} for {where}."
        elif room == cells:
            text = f"{reason[:-1]}, and the cells that it has left are {where}."
        elif letter:
            text = f"{reason[:-1]}, so {where}, which is among its cells, holds {amount}."
        else:
            text = f"{reason[:-1]}, so its cells {where} hold {amount}."
        return self._group(text, [link.constraint], cells, (least, most), claims)

    def _refutation(self, link: Refutation) -> None:
        supposition, contradiction = link.premises
        (cell,), is_mine = supposition.cells, supposition.is_mine
        before = self._decided.copy(), self._groups.copy()
        opening = "Suppose also" if self._supposing else "Suppose"
        text = f"{opening} that {self._cell(cell)} {_are(1, is_mine)}."
        self._supposing.append((cell, is_mine))
        self._decide(text, (), supposition.cells, is_mine)
        reason, claims, _ = self._reason(contradiction)
        self._supposing.pop()
        self._decided, self._groups = before
        left, room = self._left(contradiction, claims)
        if not contradiction.is_mine:
            fault = "That is too many."
        elif room:
            fault = f"That leaves {left} for its {_other_cells(len(room))}, which is too many."
        else:
            fault = "It has no other cell, so it gets too few."
        verdict = self._verdict(link.cells, link.is_mine)
        which = "that last" if self._supposing else "the"
        text = f"But {reason} {fault} So {which} supposition is wrong: {verdict}."
        self._decide(text, [contradiction.constraint], link.cells, link.is_mine, claims)

    def _reason(self, link: Link) -> tuple[str, list[_Claim], Cells]:
        """Tell a link's premises, and then recall what they say of its constraint's cells.

        This gives those words, the claims that they recall, and the cells that are left over.
        """
        name, is_mine = link.constraint, link.is_mine
        own = self._constraints[name].cells
        groups = self._premises(link)
        if name in self._sums:
            self._add_clues(self._sums[name])
        settled = (own & self._decided.keys()).difference(*(group.cells for group in groups))
        if not link.decides:
            settled -= link.cells
        claims, facts = list(groups), []
        for kind in (True, False):
            cells = sorted(cell for cell in settled if bool(self._decided[cell].least) == kind)
            if cells and (kind or is_mine):  # Safe cells do nothing to use up a clue's mines.
                facts.append(f"{self._recall(cells)} {_are(len(cells), kind)}")
                claims += [
                    _Claim(frozenset([cell]), kind, kind, self._decided[cell].place)
                    for cell in cells
                ]
        facts += [self._holding(groups, is_mine)] if groups else []
        loose = own.difference(link.cells, *(claim.cells for claim in claims))
        where = "On the board, " if name == TOTAL else "Next to it, "
        where = f"Inside group {self._letters[own]}, " if name in self._sums else where
        recalled = where + listed(facts, "fact")
        return f"{self._needs(name)}." + f" {recalled}." * bool(facts), claims, loose

    def _premises(self, link: Link) -> list[_Claim]:
        """Tell a link's premises, and add up their groups until there are few enough to recall."""
        whole = [each for each in link.premises if self._is_a_whole_clue(each)]
        whole = whole if link.constraint == TOTAL and len(whole) > 1 else []
        others = [each for each in link.premises if not (whole and self._is_a_whole_clue(each))]
        told = list(map(self._tell, others))
        names = [
            name for each in whole for name in self._sums.get(each.constraint, [each.constraint])
        ]
        groups = list(filter(None, told)) + self._in_a_few_sums(names)
        # A part that must recall decided cells too has fewer words to spare.
        return self._gathered(
            groups, 2 if self._decided and link.constraint < 0 else 4, link.is_mine
        )

    def _gathered(self, groups: list[_Claim], most: int, at_most: bool) -> list[_Claim]:
        """Add up separate groups, a few at a time, until there are no more than `most`."""
        while len(groups) > most:
            some, groups = groups[:_MOST_ADDED], groups[_MOST_ADDED:]
            cells = frozenset().union(*(group.cells for group in some))
            mines = sum(group.least for group in some), sum(group.most for group in some)
            groups.append(self._group(f"{self._holding(some, at_most)}.", (), cells, mines, some))
        return groups

    def _in_a_few_sums(self, names: Sequence[int]) -> list[_Claim]:
        """Groups for the cells of clues that share none, in sums of about equal length."""
        count = -(-len(names) // _MOST_ADDED)
        cuts = [len(names) * at // count for at in range(count)]
        return [self._add_clues(names[start:stop]) for start, stop in pairwise([*cuts, len(names)])]

    def _is_a_whole_clue(self, link: Link) -> bool:
        constraint = self._constraints.get(link.constraint)
        return constraint is not None and not link.decides and link.cells == constraint.cells

    def _add_clues(self, names: Sequence[int]) -> _Claim:
        cells = cells_of(self._constraints[name] for name in names)
        if (told := self._groups.get(cells)) and told.least == told.most:
            return told
        if len(names) > _MOST_ADDED:
            return self._gathered(self._in_a_few_sums(names), 1, at_most=True)[0]
        needs = [self._constraints[name].mines for name in names]
        text = (
            f"{self._names(names)} share no undecided cell. They still need {_sum(needs)} mines "
            f"in their {len(cells)} cells."
        )
        return self._group(text, names, cells, (sum(needs), sum(needs)))

    def _holding(self, groups: Sequence[_Claim], at_most: bool) -> str:
        mines = _sum([group.most if at_most else group.least for group in groups])
        is_exact = all(group.least == group.most for group in groups)
        amount = f"{'exactly' if is_exact else 'at most' if at_most else 'at least'} {mines}"
        letters = listed([self._letters[group.cells] for group in groups], "group")
        if len(groups) == 1:
            return f"group {letters} holds {amount}"
        return f"the separate groups {letters} hold {amount}"

    def _left(self, link: Link, claims: Sequence[_Claim]) -> tuple[str, Cells]:
        """The sum for the mines that a link's constraint needs outside some claims, and where."""
        cells, needs = self._constraints[link.constraint]
        taken = sum(claim.most if link.is_mine else claim.least for claim in claims)
        left = f"{needs} - {taken} = {needs - taken}" if taken else str(needs)
        return left, cells.difference(*(claim.cells for claim in claims))

    def _group(
        self,
        text: str,
        names: Iterable[int],
        cells: Cells,
        mines: tuple[int, int],
        claims: Iterable[_Claim] = (),
    ) -> _Claim:
        """Say something of a group, and give it a letter if it is new."""
        if cells not in self._letters:
            lap, place = divmod(len(self._letters), len(_LETTERS))
            self._letters[cells] = f"{_LETTERS[place]}{lap + 1 if lap else ''}"
            text += f" Call these cells group {self._letters[cells]}."
        self._groups[cells] = self._say(text, names, cells, mines, claims, self._letters[cells])
        return self._groups[cells]

    def _decide(
        self,
        text: str,
        names: Iterable[int],
        cells: Cells,
        is_mine: bool,
        claims: Iterable[_Claim] = (),
    ) -> None:
        mines = len(cells) * is_mine
        self._decided |= dict.fromkeys(cells, self._say(text, names, cells, (mines, mines), claims))

    def _say(
        self,
        text: str,
        names: Iterable[int],
        cells: Cells,
        mines: tuple[int, int] | None = None,
        claims: Iterable[_Claim] = (),
        letter: str | None = None,
    ) -> _Claim:
        """Add a part. With no `mines`, it only points at its cells."""
        cell, names = self._setting.shape.cell, sorted(names)
        least, most = mines or (0, len(cells))
        sums = [self._groups[self._constraints[name].cells] for name in names if name in self._sums]
        part = Part(
            _capital(_shortened(text)),
            tuple(cell(name) for name in names if name >= 0),
            TOTAL in names,
            frozenset(map(cell, cells)),
            least,
            most,
            letter,
            tuple(sorted({claim.place for claim in (*claims, *sums)})),
            tuple((cell(number), is_mine) for number, is_mine in self._supposing),
        )
        self._parts.append(part)
        return _Claim(cells, least, most, len(self._parts) - 1)

    def _needs(self, name: int) -> str:
        cells, needs = self._constraints[name]
        if name in self._sums:
            return f"group {self._letters[cells]} holds {counted(needs, 'mine')}"
        more = "more " * (needs != self._setting.numbers[name])
        return f"{self._name(name)} needs {counted(needs, f'{more}mine')}"

    def _verdict(self, cells: Collection[int], is_mine: bool) -> str:
        if self._supposing:
            return f"{self._cells(cells)} would be {_are(len(cells), is_mine).partition(' ')[2]}"
        return f"{self._cells(cells)} {_are(len(cells), is_mine)}"

    def _name(self, name: int) -> str:
        if name == TOTAL:
            return "the board"
        return f"the {self._setting.numbers[name]} at {self._cell(name)}"

    def _names(self, names: Iterable[int]) -> str:
        return listed([self._name(name) for name in names], "clue")

    def _cell(self, cell: int) -> str:
        row, column = divmod(cell, self._setting.shape.width)
        return f"({row},{column})"

    def _cells(self, cells: Iterable[int]) -> str:
        return listed([self._cell(cell) for cell in sorted(cells)], "cell")

    def _recall(self, cells: Collection[int]) -> str:
        return self._cells(cells) if len(cells) <= _MOST_RECALLED else f"{len(cells)} cells"


def _range_of(link: Link) -> tuple[int, int]:
    """The fewest and the most mines that a link allows in its cells."""
    size = len(link.cells)
    return (link.count, size) if link.is_mine else (0, size - link.count)


def _other_cells(count: int) -> str:
    return "one other cell" if count == 1 else f"{count} other cells"


def _sum(terms: Sequence[int]) -> str:
    return f"{' + '.join(map(str, terms))} = " * (len(terms) > 1) + str(sum(terms))


def _shortened(text: str) -> str:
    """While a part is too long, its longest list of cells gives way to their count."""
    while text.count(" ") >= _MOST_WORDS and (lists := list(_LIST.finditer(text))):
        longest = max(lists, key=lambda each: len(each[0]))
        text = text.replace(longest[0], f"{longest[0].count('(') + int(longest[1] or 0)} cells")
    return text


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is(count: int) -> str:
    return "is" if count == 1 else "are"


def _are(count: int, is_mine: bool) -> str:
    return f"{_is(count)} {'safe' if not is_mine else 'a mine' if count == 1 else 'mines'}"
