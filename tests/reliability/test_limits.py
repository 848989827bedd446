"""Input past a limit is refused by name, under a cap on memory and time."""

from workbench import BANDIT, IS_LONG, Workbench, note

CAPPED = "ulimit -d 1500000 -t 20; " + "command time -f '%U + %S s, %M KB' " * IS_LONG + "leveret"
ACTIONS = """(echo '{"_multi":['; yes '{},') | head -n 9000000 | tr -d '\\n'"""

# What writes the input, the arguments, and the cause.
CASES = [
    ("yes ' a' | tr -d '\\n'", "", "the event's size in bytes is over"),
    ("yes '|' | head -n 9000000", BANDIT, "the number of actions is over"),
    (ACTIONS, f"{BANDIT} --json", "the number of actions is over"),
    (
        "printf 'ccb action |%s\\n' {1..5000}; printf 'ccb slot |%s\\n' {1..5000}",
        "--ccb_explore_adf",
        "slots times actions",
    ),
    ("""yes '{"a":' | head -n 1000000 | tr -d '\\n'""", "--json", "the nesting is over"),
    ("echo '1 |a' $(seq 1000)", "--interactions aaaaaaaa", "n-grams and crosses is over"),
    ("echo '1 |a' $(seq 1000)", "--ngram 16 --skips 16", "n-grams and crosses is over"),
    ("echo 1 '|'{a..z}' x'", "--interactions ::::::::", "the number of crosses is over"),
    ("echo '1:0:1 |' $(seq 1000)", "--cb 1000000 -b 22", "features times actions is over"),
    ("seq -s, 0 1100000", "--csv --label 0", "columns is over"),
    ("true", "-b 33", "-b must be from 1 to 32"),
    ("true", "-b 32", "not enough memory"),
    ("true", "--replicas 100000", "at most 1024"),
    ("true", "-i /dev/zero", "this is not a model"),
    ("true", "net predict -i /dev/zero", "this is not a net"),
    ("printf '\\x89LVR\\r\\n\\x1a\\n\\1\\0\\0\\0OPTS\\xff\\xff\\xff\\xff'", "-i /dev/stdin", "cut short"),
]
LONG_CASES = [
    ("yes ' a' | tr -d '\\n' | gzip -1", "", "the event's size in bytes is over"),
    ("yes '1,a' | tr -d '\\n'", "--csv", "is over the limit"),
    ("yes '1 qid:1 1:1'", "--libsvm", "is over the limit"),
    ("yes '1 ' | tr -d '\\n'", "net train", "the event's size in bytes is over"),
    ("printf '1 |'; yes ' a' | head -n 120000000 | tr -d '\\n'", "", "n-grams and crosses is over"),
]


class Limits(Workbench):
    def test_input_past_a_limit_is_refused(self) -> None:
        for writer, arguments, cause in CASES + LONG_CASES * IS_LONG:
            with self.subTest(writer=writer, arguments=arguments):
                result = self.shell(f"({writer}) 2>/dev/null | ({CAPPED} {arguments})")
                self.assertEqual(result.returncode, 1, result.stdout)
                self.assertIn(cause, result.stdout)
                note(f"{arguments}: {cause}: {result.stdout.splitlines()[-1]}")

    def test_any_number_of_threads_can_be_asked_for(self) -> None:
        self.succeed("leveret eval --threads 99999999999 --quiet < log")
