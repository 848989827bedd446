from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from os import PathLike
from typing import (
    Any,
    Generic,
    Literal,
    Protocol,
    TextIO,
    TypeAlias,
    TypedDict,
    TypeVar,
    final,
    overload,
    type_check_only,
)
from uuid import UUID

from typing_extensions import CapsuleType, Self, Unpack, disjoint_base

from leveret._records import Record

__all__ = [
    "Actions",
    "Bandit",
    "Catalogue",
    "Decision",
    "Findings",
    "Frame",
    "Learner",
    "Ranked",
    "__version__",
    "after_fork",
    "evaluate",
    "fit",
    "main",
]
__version__: str

_Action = TypeVar("_Action")
_Path: TypeAlias = str | PathLike[str]
_Model: TypeAlias = Learner | Bandit | bytes | bytearray | _Path
_Id: TypeAlias = str | int | UUID
_Names: TypeAlias = str | Iterable[str]
_Log: TypeAlias = _Path | TextIO | Callable[[str], object]
_Receipt: TypeAlias = Literal["learned", "repeated", "late", "unknown", "forwarded"]
_Verdict: TypeAlias = Literal["better", "worse", "cannot_tell", "withheld"]

@type_check_only
class _Table(Protocol):
    def __arrow_c_stream__(self) -> object: ...

@type_check_only
class _Columns(TypedDict, total=False):
    """What a table's columns are for. A model remembers them."""

    action: str | None
    reward: str | None
    probability: str | None
    actions: _Table | _Path | None
    """The column that lists each row's actions, or a table with a row for each action."""
    label: str | None
    weight: str | None
    group: str | None
    tag: str | None
    categorical: _Names | None
    ignore_columns: _Names | None
    choices: Iterable[object] | None
    first_action: Literal[0, 1] | None

@type_check_only
class _Settings(TypedDict, total=False):
    """A bandit's options. A time is in seconds."""

    window: float | timedelta
    default_reward: float
    rewards: Literal["first", "sum", "max", "last"]
    holdout: float
    max_pending: int
    max_pending_bytes: int
    log: _Log | None
    decision_log: _Log | None
    store: _Path | None
    name: str
    keep: float | timedelta
    refresh: float | timedelta
    seed: int | None
    clock: Callable[[], float] | None

@type_check_only
class _Options(_Settings, total=False):
    flags: str | None

@type_check_only
class _Slot(Record, Generic[_Action]):
    action: _Action
    index: int
    probability: float

@type_check_only
class _RewardEstimate(Record):
    reward: float
    low: float
    high: float

@type_check_only
class _Estimate(Record):
    value: float
    low: float
    high: float

@type_check_only
class _Contribution(Record):
    name: str
    value: float
    weight: float
    effect: float

@type_check_only
class _Totals(Record):
    events: int
    weight: float
    loss: float | None

@type_check_only
class _Training(Record):
    events: int
    loss: float | None
    passes: int
    ignored: int
    malformed: int
    first_malformed: str | None

@type_check_only
class _Counts(Record):
    pending: int
    rewarded: int
    expired: int
    evicted: int
    repeated: int
    late: int
    unknown: int

@type_check_only
class _Traffic(Record):
    decisions: int
    reward: float

@type_check_only
class _Report(_Traffic):
    inactive: int
    policy: _Traffic
    holdout: _Traffic
    lift: _Estimate | None
    actions: list[Record]
    fields: list[Record]

@type_check_only
class _Policy(Record):
    name: str
    ips: _Estimate
    snips: _Estimate
    dr: _Estimate
    gain: _Estimate | None
    verdict: _Verdict | None
    segments: list[Record]

@final
class Ranked:
    """An action's place in a prediction."""

    def __new__(cls, action: int, score: float, probability: float) -> Self: ...
    @property
    def action(self) -> int:
        """Its position, from 0."""
    @property
    def score(self) -> float:
        """Its estimated cost, which is minus the reward."""
    @property
    def probability(self) -> float: ...
    def __getitem__(self, name: str, /) -> Any: ...
    def __getnewargs__(self) -> tuple[int, float, float]: ...

@final
class Decision(Generic[_Action]):
    """What a bandit has chosen."""

    @property
    def id(self) -> str:
        """What `Bandit.reward` takes."""
    @property
    def action(self) -> _Action:
        """The action to take, which is that of the first slot."""
    @property
    def index(self) -> int: ...
    @property
    def probability(self) -> float: ...
    @property
    def ranking(self) -> list[Ranked]: ...
    @property
    def slots(self) -> list[_Slot[_Action]]: ...
    @property
    def is_holdout(self) -> bool: ...
    def __getitem__(self, name: str, /) -> Any: ...
    @classmethod
    def __class_getitem__(cls, key: Any) -> Any: ...

@final
class Catalogue(Generic[_Action]):
    """Actions that are recorded once, to be offered for any number of contexts and by any bandit."""

    def __len__(self) -> int: ...
    @classmethod
    def __class_getitem__(cls, key: Any) -> Any: ...

@final
class Bandit:
    """Chooses actions, waits for their rewards, and learns from them. Threads can share one."""

    def __new__(cls, flags: str | None = None, **options: Unpack[_Settings]) -> Self: ...
    @classmethod
    def create(cls, flags: str | None = None, **options: Unpack[_Settings]) -> Self:
        """The same as `Bandit()`."""
    @classmethod
    def load(cls, model: _Model, **options: Unpack[_Options]) -> Self:
        """Starts from a model or a checkpoint."""
    @classmethod
    def open(cls, path: _Path, **options: Unpack[_Options]) -> Self: ...
    @classmethod
    def connect(cls, url: str, key: str | None = None, **options: Unpack[_Options]) -> Self:
        """A bandit of `leveret serve`, which chooses here and sends its decisions and rewards there."""
    @staticmethod
    def prepare(actions: Iterable[_Action]) -> Catalogue[_Action]: ...
    def choose(
        self,
        context: object = None,
        actions: Iterable[_Action] | Catalogue[_Action] | None = None,
        *,
        id: _Id | None = None,
        subject: _Id | None = None,
        count: int = 1,
        deferred: bool = False,
    ) -> Decision[_Action]:
        """Draws an action for each of `count` slots, and starts to wait for their rewards."""
    def reward(self, id: _Id, reward: float, *, slot: int = 0) -> _Receipt:
        """Takes a decision's reward, where more is better."""
    def activate(self, id: _Id) -> _Receipt:
        """Says that a deferred decision was shown."""
    def estimate(
        self, context: object = None, actions: Iterable[object] | Catalogue[Any] | None = None
    ) -> list[_RewardEstimate]:
        """Each action's expected reward, with a 95% interval. It decides nothing."""
    def explain(
        self, context: object = None, actions: Iterable[object] | Catalogue[Any] | None = None, index: int = 0
    ) -> list[_Contribution]:
        """What is behind the score of one action. It decides nothing."""
    def report(self) -> _Report:
        """What has been shown and earned, the lift over the holdout, and the fields that matter."""
    def warnings(self) -> list[str]:
        """Why it may not be learning. It is empty if all is well."""
    @property
    def counts(self) -> _Counts: ...
    @property
    def totals(self) -> _Totals: ...
    def expire(self) -> None:
        """Ends the windows that have run out, and flushes the logs."""
    def finish(self) -> None:
        """Ends every window now. Call it before stopping for good."""
    def sync(self) -> None:
        """Catches up with its store or its server."""
    def save(self) -> bytes:
        """The model alone, as `.lvr`."""
    def save_to(self, path: _Path) -> None: ...
    def checkpoint(self) -> bytes:
        """The model with the pending decisions, which hold users' contexts."""
    def checkpoint_to(self, path: _Path) -> None: ...
    def swap(self, model: _Model) -> None:
        """Puts another model in place. The pending decisions teach that one."""
    def rebase(self, model: _Model) -> None:
        """Takes a newer model, and teaches it this bandit's latest decisions."""

@final
class Actions:
    """Actions that were hashed once, for `Learner.rank`."""

    def __len__(self) -> int: ...

@final
class Learner:
    """Any learner, by its flags. An event is text, a list of its lines, or an object."""

    def __new__(cls, flags: str = "") -> Self: ...
    @classmethod
    def create(cls, flags: str = "") -> Self:
        """The same as `Learner(flags)`."""
    @classmethod
    def load(cls, model: _Model, flags: str = "") -> Self:
        """Loads a model of Leveret or of Vowpal Wabbit, with `flags` laid over its own."""
    @classmethod
    def open(cls, path: _Path, flags: str = "") -> Self: ...
    def learn(self, events: object) -> _Training:
        """Learns one event or many. After an error, none is learned."""
    def fit(self, table: _Table | _Path, *, replicas: int | None = None, **columns: Unpack[_Columns]) -> _Training:
        """Goes on learning, from a table or a file."""
    @overload
    def predict(self, event: _Table | PathLike[str], *, top: int | None = 1, **columns: Unpack[_Columns]) -> Frame:
        """A row for each of the `top` best actions of each row of a table, or with None for all."""
    @overload
    def predict(self, event: object) -> Any:
        """A number; a `label` with `scores`; a list of `Ranked`, the best first; or such a list for each slot."""
    def prepare(self, actions: object) -> Actions: ...
    def rank(self, context: object, actions: Actions) -> list[Ranked]: ...
    def learn_outcome(self, context: object, actions: Actions, *, action: int, cost: float, probability: float) -> None:
        """Learns what came of choosing one of the prepared actions. A reward is a negative cost."""
    def explain(self, event: object, choice: int = 0) -> list[_Contribution]: ...
    def set_actions(self, table: _Table | _Path, key: str | None = None) -> None:
        """Replaces the actions that are on offer in a table with the rows of this one."""
    def save(self, *, format: Literal["lvr", "vw"] = "lvr") -> bytes: ...
    def save_to(self, path: _Path) -> None:
        """Replaces a file atomically: as `.lvr` if the name ends so, or else in Vowpal Wabbit's format."""
    def reseed(self, seed: int) -> None: ...
    def warnings(self) -> list[str]: ...
    @property
    def flags(self) -> str: ...
    @property
    def totals(self) -> _Totals: ...
    @property
    def action_names(self) -> list[str]: ...
    def _vw_learn(self, event: object) -> None: ...
    def _vw_predict(self, event: object) -> Any: ...
    def _vw_features(self, text: str) -> list[tuple[int, float]]: ...
    def _vw_hash_namespace(self, name: str) -> int: ...
    def _vw_hash_feature(self, name: str, namespace: int) -> int: ...
    def _vw_weight(self, index: int) -> float: ...
    def _vw_sum_of_losses(self) -> float: ...
    def _vw_save_readable(self, path: _Path) -> None: ...

@disjoint_base
class Frame:
    """A table of results, which any library that knows Arrow can take."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> CapsuleType: ...
    def to_arrow(self) -> Any: ...
    def to_pandas(self) -> Any: ...
    def to_polars(self) -> Any: ...
    @property
    def columns(self) -> list[str]: ...
    def __len__(self) -> int: ...
    def __getitem__(self, column: str, /) -> list[Any]: ...
    def _repr_html_(self) -> str: ...

@final
class Findings(Frame):
    """What an evaluation found. As a table, it has a row for each policy."""

    @property
    def verdict(self) -> _Verdict | None:
        """How the best candidate compares with the policy that made the log."""
    @property
    def policies(self) -> list[_Policy]: ...
    @property
    def segments(self) -> Frame: ...
    @property
    def warnings(self) -> list[str]: ...
    @property
    def events(self) -> int: ...
    @property
    def best(self) -> str | None: ...
    def to_dict(self) -> Record:
        """What `leveret eval --format json` prints."""
    def to_html(self) -> str:
        """The report as one page, with plots."""

def fit(
    table: _Table | _Path, *, flags: str | None = None, replicas: int | None = None, **columns: Unpack[_Columns]
) -> Learner:
    """Learns a log with the default policy, or a `label` by regression, unless `flags` name another learner."""

def evaluate(
    table: _Table | _Path,
    model: _Model | Sequence[_Model] | Mapping[str, _Model] | None = None,
    by: _Names | None = None,
    *,
    flags: str = "",
    target_probability: _Names | None = None,
    target_action: _Names | None = None,
    explore_eval: bool = False,
    complete_log: bool = False,
    explain: bool = False,
    **columns: Unpack[_Columns],
) -> Findings:
    """What models would have earned on a log, and whether they beat the policy that made it."""

def main(launcher: list[str], words: list[str]) -> int: ...
def after_fork() -> None: ...
