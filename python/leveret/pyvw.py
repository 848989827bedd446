"""The part of Vowpal Wabbit's Python package that its bandit and regression tutorials use."""

from __future__ import annotations

import enum
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from leveret._errors import InvalidInput, InvalidOptions
from leveret._native import Learner

# The flags that name a file, each with its long name.
FILE_FLAGS = {
    **{f"--{name}": name for name in ["data", "initial_regressor", "final_regressor", "readable_model"]},
    **{"-d": "data", "-i": "initial_regressor", "-f": "final_regressor"},
}
# The flags that change no result, each with the number of its values. A file is parsed anew in each pass.
IDLE_FLAGS = {"-P": 1, "--progress": 1, "--cache_file": 1, "-c": 0, "--cache": 0, "-k": 0, "--kill_cache": 0}

Feature = str | int | tuple[str | int, float]
Features = Iterable[Feature] | Mapping[str | int, float]


class LabelType(enum.IntEnum):
    """Is accepted wherever Vowpal Wabbit takes it. The flags alone decide how a label is read."""

    SIMPLE = 1
    MULTICLASS = 2
    CONTEXTUAL_BANDIT = 4
    CONDITIONAL_CONTEXTUAL_BANDIT = 6
    SLATES = 7


class Workspace:
    """A learner with the calls and the results of `vowpalwabbit.Workspace`. It prints nothing.

    A keyword is a flag: `q="ab"` is `-q ab`, and `quiet=True` is `--quiet`.
    """

    learner: Learner
    """The learner behind it."""
    finished = True

    def __init__(
        self,
        arg_str: str | None = None,
        enable_logging: bool = False,
        arg_list: Sequence[str] | None = None,
        **flags: object,
    ) -> None:
        lexer = shlex.shlex(arg_str or "", posix=True)
        lexer.whitespace_split = True
        # A backslash is part of a Windows path, or of a namespace such as \x20.
        lexer.escape = lexer.commenters = ""
        self._files, arguments = split_files([*lexer, *(arg_list or []), *words_of(flags)])
        model = self._files.get("initial_regressor")
        self.learner = Learner.open(model, arguments) if model else Learner(arguments)
        if "data" in self._files:
            self.learner.fit(self._files["data"])
        self.finished = False

    def learn(self, ec: str | Example | Sequence[str | Example]) -> None:
        """Learns an example, or the lines of one."""
        if isinstance(ec, Example):
            ec.learn()
        else:
            self.learner._vw_learn(text_of(ec))

    def predict(self, ec: str | Example | Sequence[str | Example], prediction_type: object = None) -> Any:
        """A value, a class or an action; a figure for each of those; or for each slot its actions and probabilities."""
        if prediction_type is not None:
            raise InvalidOptions("`prediction_type` is not built; the flags decide what is predicted")
        prediction = self.learner._vw_predict(text_of(ec))
        if isinstance(ec, Example):
            ec._prediction = prediction
        return prediction

    def example(self, stringOrDict: str | Mapping[str, Features] | None = None, labelType: object = None) -> Example:
        """An example from a line, from the features of each namespace, or with nothing in it."""
        return Example(self, stringOrDict)

    def parse(self, str_ex: str | Sequence[str], labelType: object = None) -> Example | list[Example]:
        """An example for a line, or a list of them for several."""
        lines = str_ex.strip("\r\n").splitlines() if isinstance(str_ex, str) else str_ex
        examples = [Example(self, line) for line in lines]
        return examples[0] if isinstance(str_ex, str) and len(examples) == 1 else examples

    def finish_example(self, ex: Example | Sequence[Example]) -> None:
        """Does nothing, since an example holds no memory of the learner's."""

    def save(self, filename: str | PathLike[str]) -> None:
        """Writes the model in Vowpal Wabbit's format, or as `.lvr` if the name ends so."""
        self.learner.save_to(filename)

    def finish(self) -> None:
        """Writes the files of `-f` and `--readable_model`."""
        if self.finished:
            return
        self.finished = True
        if "final_regressor" in self._files:
            self.save(self._files["final_regressor"])
        if "readable_model" in self._files:
            self.learner._vw_save_readable(self._files["readable_model"])

    def get_arguments(self) -> str:
        return self.learner.flags

    def get_sum_loss(self) -> float:
        return self.learner._vw_sum_of_losses()

    def get_weighted_examples(self) -> float:
        return self.learner.totals.weight

    def hash_space(self, namespace: str) -> int:
        return self.learner._vw_hash_namespace(namespace)

    def hash_feature(self, feature: str, namespace_hash: int) -> int:
        return self.learner._vw_hash_feature(feature, namespace_hash)

    def get_weight(self, index: int) -> float:
        return self.learner._vw_weight(index)

    def get_weight_from_name(self, feature_name: str, namespace_name: str = " ") -> float:
        return self.get_weight(self.hash_feature(feature_name, self.hash_space(namespace_name)))

    def __enter__(self) -> Workspace:
        return self

    def __exit__(self, *exception: object) -> None:
        self.finish()

    def __del__(self) -> None:
        self.finish()


class Example:
    """One line of text, which can be changed and learned again."""

    def __init__(self, vw: Workspace, content: str | Mapping[str, Features] | None = None) -> None:
        self.vw = vw
        self._prediction: Any = 0.0
        self._updated_prediction: Any = 0.0
        self._loss = 0.0
        head, bar, features = content.rstrip("\r\n").partition("|") if isinstance(content, str) else ("", "", "")
        # A tag touches the bar, or starts with an apostrophe.
        words = head.split()
        has_tag = bool(bar and words) and (not head[-1].isspace() or words[-1].startswith("'"))
        self._tag = words.pop().removeprefix("'") if has_tag else ""
        self._label = " ".join(words)
        self._features = bar + features
        if isinstance(content, Mapping):
            for namespace, more in content.items():
                self.push_features(namespace, more)

    def __str__(self) -> str:
        tag = f"'{self._tag}" if self._tag else ""
        return f"{self._label} {tag}{self._features or '|'}"

    def push_features(self, ns: str, featureList: Features) -> None:
        """Adds names, or pairs of a name and a value, to a namespace."""
        features = featureList.items() if isinstance(featureList, Mapping) else featureList
        pairs = (feature if isinstance(feature, tuple) else (feature, 1) for feature in features)
        self._features += f" |{as_word(ns.strip())} " + " ".join(f"{as_word(name)}:{value}" for name, value in pairs)

    def set_label_string(self, string: str) -> None:
        self._label = string

    def setup_example(self) -> None:
        """Does nothing, since an example is always ready."""

    def learn(self) -> None:
        learner = self.vw.learner
        self._prediction = learner._vw_predict(str(self))
        loss_before = learner._vw_sum_of_losses()
        learner._vw_learn(str(self))
        self._loss = learner._vw_sum_of_losses() - loss_before
        self._updated_prediction = learner._vw_predict(str(self))

    def get_prediction(self) -> Any:
        """The latest prediction, which for `learn` is the one before learning."""
        return self._prediction

    get_partial_prediction = get_simplelabel_prediction = get_prediction

    def get_updated_prediction(self) -> Any:
        """The prediction after it was last learned."""
        return self._updated_prediction

    def get_loss(self) -> float:
        return self._loss

    def get_label(self) -> str:
        return self._label

    def get_tag(self) -> str:
        return self._tag

    def iter_features(self) -> Iterator[tuple[int, float]]:
        """The index and the value of each feature, without crosses."""
        return iter(self.vw.learner._vw_features(str(self)))


def text_of(example: str | Example | Sequence[str | Example]) -> object:
    if isinstance(example, Example):
        return str(example)
    return [*map(str, example)] if example and isinstance(example[0], Example) else example


def as_word(name: str | int) -> str:
    word = str(name)
    if any(letter.isspace() or letter in "|:" for letter in word):
        raise InvalidInput(f"the name {word!r} has a blank, `|` or `:`, which Vowpal Wabbit's text cannot hold")
    return word


def words_of(flags: Mapping[str, object]) -> Iterator[str]:
    """Keywords as the words of a command line. A list repeats its flag."""
    for name, given in flags.items():
        flag = f"-{name}" if len(name) == 1 else f"--{name}"
        for value in given if isinstance(given, list) else [given]:
            if value is not None and value is not False:
                yield from [flag] if value is True else [flag, str(value)]


def split_files(words: Sequence[str]) -> tuple[dict[str, Path], str]:
    """The files that a command line names, and the learner's flags."""
    files = {}
    flags = []
    rest = iter(words)
    for word in rest:
        flag, equals, value = word.partition("=")
        if flag in FILE_FLAGS or IDLE_FLAGS.get(flag):
            value = value if equals else next(rest, "")
            if not value:
                raise InvalidOptions(f"{flag} needs a value")
            if flag in FILE_FLAGS:
                files[FILE_FLAGS[flag]] = Path(value).absolute()
        elif flag not in IDLE_FLAGS:
            flags.append(f'"{word}"' if " " in word else word)
    return files, " ".join(flags)
