"""Numbers written in binary, one above the other."""

from collections.abc import Iterator, Sequence

from bouton.support.numbers import brief

_BATCH = 1 << 14
_MOST_ROWS = 24
_MOST_COLUMNS = 64


class Columns:
    """The binary columns of many numbers, each column read in one pass at the speed of C."""

    def __init__(self, numbers: Sequence[int]) -> None:
        self.width = max(numbers, default=0).bit_length()
        self._numbers = numbers
        self._stride = (self.width + 7) // 8
        # One giant among many small numbers must not make every row that wide.
        self._dense = self._stride * len(numbers) <= 64 * len(numbers) + (1 << 20)
        self._rows = bytearray()
        for start in range(0, len(numbers) if self._dense else 0, _BATCH):
            batch = numbers[start : start + _BATCH]
            self._rows += b"".join([n.to_bytes(self._stride, "little") for n in batch])
        self._byte: tuple[int, bytes] = (-1, b"")

    def __getitem__(self, bit: int) -> bytes:
        """One byte for each number, 1 where it has `bit` set."""
        if not self._dense:
            return bytes([number >> bit & 1 for number in self._numbers])
        place = bit // 8
        if self._byte[0] != place:
            self._byte = (place, bytes(self._rows[place :: self._stride]))
        run = 1 << bit % 8
        return self._byte[1].translate((b"\0" * run + b"\1" * run) * (128 // run))


def draw_columns(labels: Sequence[str], numbers: Sequence[int], modulus: int = 2) -> Iterator[str]:
    """Lines that show the numbers in binary, and mark the columns that do not balance.

    Only the first rows are drawn, so `labels` may stop at `drawn_rows(numbers)`.
    """
    columns = Columns(numbers)
    width = max(columns.width, 1)
    if width > _MOST_COLUMNS:
        yield f"(The binary columns are left out: there are {width:,} of them.)"
        return
    bits = range(width - 1, -1, -1)
    sums = [columns[bit].count(1) % modulus if columns.width else 0 for bit in bits]
    cell = len(str(max(sums)))
    gap = " " if width <= 24 or cell > 1 else ""
    rows = [
        (label, brief(number), [str(number >> bit & 1) for bit in bits])
        for label, number in zip(labels, numbers[:_MOST_ROWS], strict=False)
    ]
    if len(numbers) > len(rows):
        rows.append((f"… and {len(numbers) - len(rows):,} more", "", []))
    rows.append((f"column sums mod {brief(modulus)}", "", [str(total) for total in sums]))
    if any(sums):
        rows.append(("unbalanced", "", ["^" if total else " " for total in sums]))
    label_width, number_width = (max(len(row[side]) for row in rows) for side in (0, 1))
    for label, number, cells in rows:
        digits = gap.join(digit.rjust(cell) for digit in cells)
        yield f"  {label:<{label_width}}  {number:>{number_width}}   {digits}".rstrip()


def drawn_rows(numbers: Sequence[int]) -> range:
    return range(min(len(numbers), _MOST_ROWS))
