"""The exercises solved by searching whole positions, with no theory and none of the library."""

from functools import cache
from itertools import count, product


def heap_moves(game):
    """A function from a heap to the tuples of heaps that may replace it."""
    name, _, argument = game.partition(":")
    if name == "grundy":
        return lambda heap: [(part, heap - part) for part in range(1, (heap + 1) // 2)]
    takes = [int(take) for take in argument.split(",") if take]
    allowed = {"take": lambda take: take <= takes[0], "sub": takes.__contains__}.get(name, bool)
    return lambda heap: [(heap - take,) for take in range(1, heap + 1) if allowed(take)]


def search(options, position, misere=False):
    @cache
    def wins(position):
        following = list(options(position))
        return not all(map(wins, following)) if following else misere

    return wins(tuple(position))


def sum_wins(components, misere=False):
    def options(position):
        for index, (game, heap) in enumerate(position):
            others = position[:index] + position[index + 1 :]
            for parts in heap_moves(game)(heap):
                yield tuple(sorted([*others, *((game, part) for part in parts)]))

    return search(options, components, misere)


def wins(game, heaps, misere=False):
    return sum_wins([(game, heap) for heap in heaps], misere)


def value(components):
    """The Nim heap that makes the position a loss."""
    return next(heap for heap in count() if not sum_wins([*components, ("nim", heap)]))


def subtraction_values(takes, last):
    values = []
    for heap in range(last + 1):
        seen = {values[heap - take] for take in takes if take <= heap}
        values.append(next(value for value in count() if value not in seen))
    return values


def moore_wins(heaps, most):
    def options(position):
        for after in product(*(range(heap + 1) for heap in position)):
            if 1 <= sum(old != new for old, new in zip(position, after, strict=True)) <= most:
                yield after

    return search(options, heaps)


def slides(stairs):
    for stair in range(1, len(stairs)):
        for stones in range(1, stairs[stair] + 1):
            moved = (stairs[stair - 1] + stones, stairs[stair] - stones)
            yield (stair, stones), (*stairs[: stair - 1], *moved, *stairs[stair + 1 :])


def winning_slides(stairs):
    def options(position):
        return (after for _, after in slides(position))

    return [move for move, after in slides(stairs) if not search(options, after)]


def winning_nim_moves(heaps):
    return [
        (index, left)
        for index, heap in enumerate(heaps)
        for left in range(heap)
        if not wins("nim", [*heaps[:index], left, *heaps[index + 1 :]])
    ]
