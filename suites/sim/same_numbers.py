"""Compares two outputs word by word, decimal fractions within a tolerance: same_numbers.py OURS THEIRS."""
import math
import sys
from itertools import zip_longest
from pathlib import Path


def agree(ours: str, theirs: str) -> bool:
    return all(a == b or ("." in a + b and math.isclose(float(a), float(b), rel_tol=1e-5))
               for a, b in zip_longest(ours.split(), theirs.split(), fillvalue="nan"))


def main(*paths: str) -> int:
    lines = list(zip_longest(*(Path(path).read_text().splitlines() for path in paths), fillvalue=""))
    wrong = [(number, pair) for number, pair in enumerate(lines, 1) if not agree(*pair)]
    for number, (ours, theirs) in wrong:
        print(f"line {number}: {ours}\n  but: {theirs}")
    print(f"{len(lines)} lines compared, {len(wrong)} differ")
    return bool(wrong) or not lines


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
