"""Many names in few words."""

from collections.abc import Iterable, Sequence

from gmdash.core.text.message import Text, Value, _, _n, join
from gmdash.core.text.names import stem_and_number


def mobs(names: Iterable[str]) -> list[list[str]]:
    """Those who differ only by a number go together."""
    by_stem: dict[str, list[str]] = {}
    for name in names:
        by_stem.setdefault(stem_and_number(name)[0], []).append(name)
    return list(by_stem.values())


def mob_name(mob: Sequence[str]) -> str:
    """Such as "Jackal 1-6", or "Jackal ×4" if the numbers have gaps."""
    if len(mob) == 1:
        return mob[0]
    stem = stem_and_number(mob[0])[0]
    numbers = sorted(stem_and_number(name)[1] for name in mob)
    if numbers == list(range(numbers[0], numbers[0] + len(mob))):
        return f"{stem} {numbers[0]}-{numbers[-1]}"
    return f"{stem} ×{len(mob)}"


def others(count: int) -> Text:
    return _n("{n} other", "{n} others", count)


def listed(names: Iterable[str], limit: int) -> Value:
    """The first `limit` mobs by name, and a count of the rest."""
    folded = mobs(names)
    parts: list[Value] = [mob_name(mob) for mob in folded[:limit]]
    if len(folded) > limit:
        parts.append(others(sum(map(len, folded[limit:]))))
    if len(parts) == 1:
        return parts[0]
    return _("{names} and {last}", names=join(parts[:-1]), last=parts[-1])
