"""The definition of an exercise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tilelab import Surface, TileLabError

from ..world.picture import Pixels

type Function = Callable[..., Any]
type Case = tuple[Any, ...]


def call(function: Function, *case: Any) -> Any:
    return function(*case)


def get_drawn_pixels(surface: Surface) -> Pixels:
    """Return what was drawn, whether or not it has been presented."""
    return (surface.present() if surface.blits else surface).pixels()


def drawn_on(width: int, height: int) -> Function:
    """For `Exercise.run`: the function takes a screen first, and is judged by its pixels."""

    def run(function: Function, *case: Any) -> Pixels:
        screen = Surface(width, height)
        function(screen, *case)
        return get_drawn_pixels(screen)

    return run


@dataclass(frozen=True)
class Exercise:
    """What `check` needs to test an answer: a solution, test cases, and help for the learner."""

    solution: Function
    # The arguments of each test case, the simplest first. Each call gets its own copy.
    cases: Sequence[Case]
    hints: Sequence[str] = ()
    # For each known mistake, the message for the learner, and a function that makes it.
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    # run(function, *case) gives the result to compare.
    run: Function = call
    # Where many answers are right, judge(result, *case) says what is wrong, or gives None.
    judge: Function | None = None
    # picture(result, *case) gives pixels or a Surface. A result that is pixels shows itself.
    picture: Function | None = None

    def __post_init__(self) -> None:
        if not callable(self.solution):
            raise TileLabError(f"solution must be a function, got {self.solution!r:.60}.")
        cases = list(self.cases)  # a generator would be empty at the second check
        if not all(isinstance(case, tuple | list) for case in cases):
            raise TileLabError(
                f"cases must be tuples of arguments, such as [(1,), (2,)], got {cases!r:.60}."
            )
        object.__setattr__(self, "cases", cases)
        if isinstance(self.hints, str):
            object.__setattr__(self, "hints", [self.hints])
        if not isinstance(self.mistakes, Mapping) or not all(map(callable, self.mistakes.values())):
            raise TileLabError(
                f"mistakes must map each message to a function, got {self.mistakes!r:.60}."
            )
