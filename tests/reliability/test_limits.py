"""Input past a limit is refused by name, under a cap on memory and time."""

from typing import NamedTuple

from tests.reliability.workbench import BANDIT, IS_LONG, Workbench, note

TIMED = "command time -f '%U + %S s, %M KB'" if IS_LONG else ""
CAPPED = f"ulimit -d 1500000 -t 20; {TIMED} leveret"
ACTIONS = """(echo '{"_multi":['; yes '{},') | head -n 9000000 | tr -d '\\n'"""


class Case(NamedTuple):
    # The shell command that writes the input.
    writer: str
    arguments: str
    # A part of the error.
    cause: str


CASES = [
    Case("yes ' a' | tr -d '\\n'", "", "the event's size in bytes is over"),
    Case("yes '|' | head -n 9000000", BANDIT, "the number of actions is over"),
    Case(ACTIONS, f"{BANDIT} --json", "the number of actions is over"),
    Case(
        "printf 'ccb action |%s\\n' {1..5000}; printf 'ccb slot |%s\\n' {1..5000}",
        "--ccb_explore_adf",
        "slots times actions",
    ),
    Case("""yes '{"a":' | head -n 1000000 | tr -d '\\n'""", "--json", "the nesting is over"),
    Case("echo '1 |a' $(seq 1000)", "--interactions aaaaaaaa", "n-grams and crosses is over"),
    Case("echo '1 |a' $(seq 1000)", "--ngram 16 --skips 16", "n-grams and crosses is over"),
    Case("echo 1 '|'{a..z}' x'", "--interactions ::::::::", "the number of crosses is over"),
    Case("echo '1:0:1 |' $(seq 1000)", "--cb 1000000 -b 22", "features times actions is over"),
    Case("seq -s, 0 1100000", "--csv --label 0", "columns is over"),
    Case("true", "-b 33", "-b must be from 1 to 32"),
    Case("true", "-b 32", "not enough memory"),
    Case("true", "--replicas 100000", "at most 1024"),
    Case("true", "-i /dev/zero", "this is not a model"),
    Case("true", "net predict -i /dev/zero", "this is not a net"),
    Case("printf '\\x89LVR\\r\\n\\x1a\\n\\1\\0\\0\\0OPTS\\xff\\xff\\xff\\xff'", "-i /dev/stdin", "cut short"),
]
LONG_CASES = [
    Case("yes ' a' | tr -d '\\n' | gzip -1", "", "the event's size in bytes is over"),
    Case("yes '1,a' | tr -d '\\n'", "--csv", "is over the limit"),
    Case("yes '1 qid:1 1:1'", "--libsvm", "is over the limit"),
    Case("yes '1 ' | tr -d '\\n'", "net train", "the event's size in bytes is over"),
    Case("printf '1 |'; yes ' a' | head -n 120000000 | tr -d '\\n'", "", "n-grams and crosses is over"),
]


class Limits(Workbench):
    def test_input_past_a_limit_is_refused(self) -> None:
        for writer, arguments, cause in (CASES + LONG_CASES) if IS_LONG else CASES:
            with self.subTest(writer=writer, arguments=arguments):
                result = self.shell(f"({writer}) 2>/dev/null | ({CAPPED} {arguments})")
                self.assertEqual(result.returncode, 1, result.stdout)
                self.assertIn(cause, result.stdout)
                note(f"{arguments}: {cause}: {result.stdout.splitlines()[-1]}")

    def test_any_number_of_threads_can_be_asked_for(self) -> None:
        self.succeed("leveret eval --threads 99999999999 --quiet < log")
