"""What each exercise asks."""

from dataclasses import dataclass

from bouton.support.errors import InputError
from bouton.support.words import quoted


@dataclass(frozen=True)
class Exercise:
    """`layout` names the input's tokens for the starters; `heaps[n]` is a list of n numbers."""

    task: str
    title: str
    statement: str
    input: str
    output: str
    limits: str
    layout: str
    example: str
    working: str
    hint: str


def find_exercise(name: str) -> Exercise:
    if name.upper() not in EXERCISES:
        raise InputError(f"there is no exercise {quoted(name)}; expected 1 to 15, or B")
    return EXERCISES[name.upper()]


_NIM = "In Nim, two players take turns to remove one or more stones from a single heap."
_NORMAL = "A player who cannot move loses."
_HEAPS = "n, then the sizes of n heaps."
_WINNER = "FIRST if the player to move wins with best play, and otherwise SECOND."
_NIM_LIMITS = "n ≤ 10^6; heaps ≤ 10^18."
_GAMES = (
    "nim (take any number), take:M (take 1 to M) or a set such as sub:1,3,4 (take one of these)"
)

_ALL = (
    Exercise(
        "1",
        "Nim-sum",
        "Write the heap sizes in binary and add them without carrying. The result is their "
        "nim-sum, on which the other exercises build.",
        input=_HEAPS,
        output="The nim-sum.",
        limits=_NIM_LIMITS,
        layout="n heaps[n]",
        example="3\n3 4 5\n",
        working="Of 011, 100 and 101, only the middle column has an odd number of ones: 010.",
        hint="Addition without carries is XOR. Use 64-bit integers, and buffer the input.",
    ),
    Exercise(
        "2",
        "Nim winner",
        f"{_NIM} {_NORMAL} Decide who wins.",
        input=_HEAPS,
        output=_WINNER,
        limits=_NIM_LIMITS,
        layout="n heaps[n]",
        example="2\n4 4\n",
        working="Whatever is taken from one heap, the second player takes from the other.",
        hint="Can a move keep a nim-sum of zero? Can some move always restore one?",
    ),
    Exercise(
        "3",
        "Nim move",
        f"{_NIM} {_NORMAL} Find a move that wins.",
        input=_HEAPS,
        output="The index of a heap, from 0, and the size to leave it at; or NO MOVE if every "
        "move loses. Any winning move passes, but --exact wants the lowest index.",
        limits=_NIM_LIMITS,
        layout="n heaps[n]",
        example="3\n3 4 5\n",
        working="Lowering heap 0 to 1 leaves 1 4 5, whose nim-sum is zero.",
        hint="With a nim-sum of X, heap h would have to become h XOR X. When is that a move?",
    ),
    Exercise(
        "4",
        "Misère Nim",
        f"{_NIM} This time, whoever takes the last stone loses, so a player who cannot move has "
        "won. Decide who wins.",
        input=_HEAPS,
        output=_WINNER,
        limits=_NIM_LIMITS,
        layout="n heaps[n]",
        example="3\n1 1 1\n",
        working="Every move takes one heap, and the third falls to the first player.",
        hint="Settle the positions with no heap above 1 by counting. In the others, who gets to "
        "move when just one larger heap is left?",
    ),
    Exercise(
        "5",
        "One heap",
        f"{_NIM} {_NORMAL} There is only one heap: say how to win.",
        input="s, the size of the heap.",
        output="WIN and the number of stones to take, or LOSE.",
        limits="s ≤ 10^18.",
        layout="s",
        example="7\n",
        working="Taking all 7 leaves the opponent without a move.",
        hint="If you leave any stones, your opponent can take them all.",
    ),
    Exercise(
        "6",
        "Take at most m",
        f"A move removes between 1 and m stones from a single heap. {_NORMAL} Decide who wins.",
        input="n and m, then the sizes of n heaps.",
        output=_WINNER,
        limits="n ≤ 10^5; 1 ≤ m ≤ 10^9; heaps ≤ 10^18.",
        layout="n m heaps[n]",
        example="2 3\n4 8\n",
        working="The second player answers a take of t with 4 − t from the same heap.",
        hint="A heap acts as a Nim heap of its size modulo m + 1.",
    ),
    Exercise(
        "7",
        "Grundy table",
        "A move removes one of k allowed numbers of stones. The Grundy value g(h) of a heap is the "
        "least number from 0 up that is not the value of a heap one move away. Tabulate it.",
        input="k and N, then the k takes, in any order.",
        output="One line with g(0) to g(N).",
        limits="1 ≤ k ≤ 20; N ≤ 10^5; 1 ≤ takes ≤ 10^18.",
        layout="k last takes[k]",
        example="2 7\n1 2\n",
        working="Heap 3 moves to heaps of value 2 and 1, so the least missing value is 0.",
        hint="Fill the table from 0 upwards. No value exceeds k, so a set of them fits in a word.",
    ),
    Exercise(
        "8",
        "Period",
        "The Grundy values of exercise 7 repeat in the end: g(h + period) = g(h) for every "
        "h ≥ preperiod. Find the least such numbers, and use them to value huge heaps in constant "
        "time each.",
        input="k and q, then the k takes, then q heaps.",
        output="A line with the preperiod and the period, then one line for each heap's value.",
        limits="1 ≤ k ≤ 20; takes and q ≤ 10^5; heaps ≤ 10^18; preperiod + period ≤ 10^8.",
        layout="k q takes[k] heaps[q]",
        example="3 2\n1 2 3\n7 1000000000000000000\n",
        working="The values run 0 1 2 3 over and over from heap 0, so g(h) is h modulo 4.",
        hint="A pattern can hold for long and then break. But with a largest take of t, the last t "
        "values fix all later ones: look for a window of t values that comes back, by a rolling "
        "hash or a string search, and then walk backwards to the preperiod.",
    ),
    Exercise(
        "9",
        "Moore's Nim",
        "A move lowers at least one heap and at most k, each by any amount. "
        f"{_NORMAL} Decide who wins.",
        input="n and k, then the sizes of n heaps.",
        output=_WINNER,
        limits="n ≤ 10^5; 1 ≤ k ≤ 10; heaps ≤ 10^18.",
        layout="n k heaps[n]",
        example="3 2\n1 1 1\n",
        working="The first player empties one heap or two, and the second empties the rest.",
        hint="Nim, where k is 1, counts the ones of each binary column modulo 2. Generalise the 2.",
    ),
    Exercise(
        "10",
        "Losing heaps",
        f"A game on one heap is {_GAMES}. {_NORMAL} Write one table of wins and losses that works "
        "for any function from a heap to its moves, and list the heaps that lose.",
        input="The game, then N.",
        output="One line with the heaps from 0 to N on which the player to move loses.",
        limits="N ≤ 10^6; M ≤ 20; at most 20 takes in a set.",
        layout="game last",
        example="take:2 10\n",
        working="From a multiple of 3, every move lets the opponent reach the next one down.",
        hint="A heap wins as soon as one move reaches a losing heap. Nim has too many moves to "
        "list, so produce them one at a time, starting with the one that leaves least.",
    ),
    Exercise(
        "11",
        "Any sum",
        f"Each heap has its own game: {_GAMES}, or grundy (split the heap into two unequal ones). "
        f"A turn is a move in one heap. {_NORMAL} Value all the games with one memoised routine.",
        input="n, then n pairs of a game and a heap.",
        output=f"One line with the Grundy value of each heap. Then {_WINNER}",
        limits="n ≤ 10^4; heaps ≤ 2000; at most 10 different games, and 20 takes in a set.",
        layout="n components",
        example="3\nnim 3\ntake:3 5\ngrundy 5\n",
        working="The values 3, 1 and 2 have a nim-sum of zero.",
        hint="Let a move return a list of heaps, which is worth the XOR of their values. Keep a "
        "table for each game, and fill it upwards to spare the stack.",
    ),
    Exercise(
        "12",
        "Grundy's game",
        "A move splits one heap into two that are not empty and differ in size. "
        f"{_NORMAL} Decide who wins.",
        input=_HEAPS,
        output=_WINNER,
        limits="n ≤ 50; heaps ≤ 2000.",
        layout="n heaps[n]",
        example="2\n3 6\n",
        working="Both heaps have the Grundy value 1, so they cancel.",
        hint="No formula is known. A split into a and b is worth g(a) XOR g(b); tabulate.",
    ),
    Exercise(
        "13",
        "Staircase",
        "A move slides one or more stones from a stair to the stair below. Stones on stair 0 stay "
        f"there. {_NORMAL} Decide who wins, and how.",
        input="n, then the number of stones on each of the stairs 0 to n − 1.",
        output="SECOND if the player to move loses. Otherwise FIRST, then a line with a stair and "
        "the number of stones to slide from it. Any winning move passes, but --exact wants the "
        "lowest odd stair.",
        limits="n ≤ 10^5; stones on a stair ≤ 10^18.",
        layout="n stairs[n]",
        example="4\n0 3 0 4\n",
        working="Sliding 1 from stair 3 leaves 3 stones on each odd stair.",
        hint="Stones that your opponent slides off an even stair, you can slide on at once. What "
        "game is left on the odd stairs?",
    ),
    Exercise(
        "14",
        "Check a formula",
        "Test a formula for the winner against brute force, on every three heaps of 0 to 5 stones. "
        "The game is nim, misere (exercise 4) or take:M. With xor, the formula is the right one. "
        "With sum it has a bug: it adds the Grundy values in place of XORing them, and calls any "
        "total but 0 a win. The misère rule for heaps of at most 1 is the same in both.",
        input="The game, then xor or sum.",
        output="The line `K mismatches in 216 positions`. Unless K is 0, then `first: a b c` with "
        "the lexicographically first of them.",
        limits="1 ≤ M ≤ 10^18.",
        layout="game operator",
        example="nim sum\n",
        working="The heaps 0 1 1 lose but add up to 2, and 26 later triples go wrong likewise.",
        hint="The brute force must know nothing but the moves, and who wins when there are none.",
    ),
    Exercise(
        "15",
        "Does the theory apply?",
        "Name the first class that fits a game. NOT_IMPARTIAL: the players are not two or have "
        "different moves, or there is chance or hidden information. LOOPY: a position can come "
        "back. MISERE: moving last loses. MOORE: a move takes any amounts from several heaps. "
        "GRUNDY: the take is restricted. NIM_XOR: all else.",
        input="None, some or all of these, where the first value is the default: players=2, "
        "moves=same|different, chance=no|yes, information=perfect|hidden, repeats=no|yes, "
        "last=wins|loses, take=any|restricted, and heaps=1 for the most heaps in one move.",
        output="The class. Then a line, in your own words, on which method works and why.",
        limits="players and heaps from 1 up.",
        layout="settings",
        example="take=restricted\n",
        working="None of the first four classes fits, and the take is restricted.",
        hint="Start from the defaults, and test the classes in order. For the second line, ask "
        "which step in the proof of Bouton's theorem breaks.",
    ),
    Exercise(
        "B",
        "Crossover",
        "Race the XOR rule against a memoised brute force on Nim. For M = 3, 5, 8, 12, 16 and 20, "
        "draw three heaps as next() modulo M + 1, all from one SplitMix64 stream. Time each method "
        "by its best of three runs or more, and check that they agree. On unsigned 64-bit numbers, "
        "next() adds 0x9E3779B97F4A7C15 to the state, and copies it to z. Then it sets "
        "z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 and z = (z ^ z >> 27) * 0x94D049BB133111EB, and "
        "returns z ^ z >> 31.",
        input="The seed, which is the first state.",
        output="For each M, a line with M, the three heaps, and FIRST or SECOND for the winner. "
        "Timings go to standard error.",
        limits="The seed is below 2^64.",
        layout="seed",
        example="42\n",
        working="The first heaps drawn are 1 3 2, whose nim-sum is zero.",
        hint="Start each timed run with an empty memo. In Java, use >>> and remainderUnsigned.",
    ),
)

EXERCISES = {exercise.task: exercise for exercise in _ALL}
