"""Checks that each flag in Vowpal Wabbit's --help works, is accepted, or is refused as Vowpal Wabbit's with advice."""

import re
import subprocess
import sys
from collections import Counter

from bench.support.vw import vowpal_wabbit

FLAG = re.compile(r"^    (?:-\w, )?(--[\w-]+)( arg)?", re.MULTILINE)
# Vowpal Wabbit 9.11.9 has about 400 flags, so far fewer means that its help was misread.
MIN_FLAGS = 300


def main() -> int:
    program = sys.argv[1]
    listed = subprocess.run([*vowpal_wabbit(), "--help"], capture_output=True, text=True).stdout
    verdicts = {flag: judge(program, flag, takes_value=bool(value)) for flag, value in FLAG.findall(listed)}
    print(dict(Counter(verdicts.values())))
    unknown = [flag for flag, verdict in verdicts.items() if verdict == "unknown"]
    if unknown:
        print("unknown to Leveret:", *unknown)
    return 1 if unknown or len(verdicts) < MIN_FLAGS else 0


def judge(program: str, flag: str, *, takes_value: bool) -> str:
    # The last flag is no flag, so that nothing is run, and is named unless this one is refused first.
    words = [program, flag, *["1"] * takes_value, "--no_such_flag"]
    said = subprocess.run(words, capture_output=True, text=True, stdin=subprocess.DEVNULL).stderr
    if f"`{flag}` is a flag of Vowpal Wabbit's that is not built; " in said:
        return "refused with advice"
    return "unknown" if f"`{flag}` is not a flag" in said else "known"


if __name__ == "__main__":
    sys.exit(main())
