"""Building a table, and joining two."""

from typing import Any, Final

from noguess.engine.counting.space import (
    COUNTED,
    KEY_BITS,
    NO_LAYOUT,
    OUT_OF_ROOM,
    TOO_WIDE,
    Space,
    is_spent,
)
from noguess.engine.marks import inlined, kernel

_SCATTER: Final = 0x2545F4914F6CDD1D


@inlined
def add_table(space: Space) -> Any:
    """Begin a table. It takes its slots, is closed, and then takes its entries."""
    used = space.used[0]
    table = space.tables[used.tables]
    table.slot, table.entry, table.parent = used.slots, used.entries, used.tables
    table.slots = table.entries = table.size = 0
    used.tables += 1
    return table


@inlined
def bounds(clue: Any, inside: int) -> tuple[int, int]:
    """The least and the most mines that a clue can have in so many of its cells."""
    return max(0, clue.mines - clue.room + inside), min(clue.mines, inside)


@kernel
def add_slot(space: Space, table: Any, clue: int, inside: int) -> int:
    """Give a clue a field in the table's keys. Returns its slot, or -1 if it is wholly inside."""
    if inside == space.cells[clue].room:
        return -1
    number = int(table.slot + table.slots)
    slot = space.slots[number]
    slot.clue, slot.inside = clue, inside
    slot.low, slot.high = bounds(space.cells[clue], inside)
    table.slots += 1
    return number


@kernel
def close_table(space: Space, table: Any, entries: int) -> int:
    """Lay out the keys, and see that there is room for `entries` and for the next table's slots."""
    used, shift = space.used[0], 0
    used.slots += table.slots
    for slot in space.slots[table.slot : table.slot + table.slots]:
        slot.shift, slot.mask = shift, 0
        while slot.mask < slot.high - slot.low:
            slot.mask += slot.mask + 1
            shift += 1
    if entries <= 0:
        return NO_LAYOUT
    if shift > KEY_BITS:
        return TOO_WIDE
    if used.slots + 2 * KEY_BITS > len(space.slots) or used.entries + entries > len(space.entries):
        return OUT_OF_ROOM
    return COUNTED


@inlined
def add_entry(space: Space, table: Any, key: int) -> Any:
    entry = space.entries[space.used[0].entries]
    entry.key, entry.at = key, 0
    space.used[0].entries += 1
    table.entries += 1
    return entry


@kernel
def join(space: Space, larger: int, smaller: int) -> int:
    """Make the next table from two others, and note a product for each two entries that fit."""
    used, entries = space.used[0], space.entries
    first, second = space.tables[larger], space.tables[smaller]
    first.parent = second.parent = used.tables
    result = add_table(space)
    links = space.links[: _link(space, first, second, result)]
    status = close_table(space, result, 1)
    if status != COUNTED:
        return status

    # Two entries must agree on the clues that this join completes, so find them by those clues.
    # A table is joined only once, so a bucket that points outside it is as good as empty.
    by_match, by_key = space.buckets[0], space.buckets[1]
    match_mask = _mask_for(space, second.entries)
    key_mask = _mask_for(space, first.entries * second.entries)
    seconds = range(second.entry, second.entry + second.entries)
    for other in seconds:
        bucket = _bucket(_match(space, links, entries[other].key, False), match_mask)
        entries[other].next = by_match[bucket] if by_match[bucket] in seconds else 0
        by_match[bucket] = other

    for one in range(first.entry, first.entry + first.entries):
        other = by_match[_bucket(_match(space, links, entries[one].key, True), match_mask)]
        while other in seconds:
            used.steps += len(links)
            key = _joined_key(space, links, entries[one].key, entries[other].key)
            if key >= 0:
                if used.entries == len(entries) or used.products == len(space.products):
                    return OUT_OF_ROOM
                bucket = _bucket(key, key_mask)
                found = by_key[bucket]
                while found >= result.entry and entries[found].key != key:
                    found = entries[found].next
                if found < result.entry:
                    found = used.entries
                    add_entry(space, result, key).next = by_key[bucket]
                    by_key[bucket] = found
                product = space.products[used.products]
                product.first, product.second, product.result = one, other, found
                used.products += 1
            other = entries[other].next
        if is_spent(space):
            return OUT_OF_ROOM
    return COUNTED if result.entries else NO_LAYOUT


@inlined
def _link(space: Space, first: Any, second: Any, result: Any) -> int:
    """Give `result` its slots, and list a link for each clue of either table. Returns how many."""
    slots, links, count = space.slots, space.links, 0
    for slot in range(first.slot, first.slot + first.slots):
        links[count].first, links[count].second = slot, -1
        count += 1
    for slot in range(second.slot, second.slot + second.slots):
        place = 0
        while place < first.slots and slots[first.slot + place].clue != slots[slot].clue:
            place += 1
        if place == first.slots:
            place = count
            links[place].first = -1
            count += 1
        links[place].second = slot
    for link in links[:count]:
        inside = slots[link.first].inside if link.first >= 0 else 0
        inside += slots[link.second].inside if link.second >= 0 else 0
        link.result = add_slot(space, result, slots[max(link.first, link.second)].clue, inside)
    return count


@inlined
def _mines(space: Space, number: int, key: int) -> int:
    """The mines that the entry with this key gives to the clue of a slot."""
    if number < 0:
        return 0
    slot = space.slots[number]
    return int(slot.low + (key >> slot.shift & slot.mask))


@inlined
def _match(space: Space, links: Any, key: int, is_first: bool) -> int:
    """A hash of the mines that the first table gives, or must give, to the completed clues."""
    match = 0
    for link in links:
        if link.result < 0:
            if is_first:
                mines = _mines(space, link.first, key)
            else:
                clue = space.cells[space.slots[link.second].clue]
                mines = clue.mines - _mines(space, link.second, key)
            match = match * 37 + mines
    return match


@inlined
def _joined_key(space: Space, links: Any, first_key: int, second_key: int) -> int:
    """-1 if the two entries break a clue between them."""
    key = 0
    for link in links:
        mines = _mines(space, link.first, first_key) + _mines(space, link.second, second_key)
        if link.result >= 0:
            slot = space.slots[link.result]
            if not slot.low <= mines <= slot.high:
                return -1
            key += mines - slot.low << slot.shift
        elif mines != space.cells[space.slots[link.first].clue].mines:
            return -1
    return key


@inlined
def _mask_for(space: Space, count: int) -> int:
    size = 2
    while size < 2 * count and size < space.buckets.shape[1]:
        size *= 2
    return size - 1


@inlined
def _bucket(key: int, mask: int) -> int:
    return (key ^ key >> 31) * _SCATTER >> 32 & mask
