"""What the reader asks and says. Each answer is a change of options for `read_table`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...problems import InputError, Notice

Answers = Mapping[str, Mapping[str, object]]


class AmbiguityError(InputError):
    """The file can be read in more than one way. `answers` maps each to its options for `read_table`."""

    def __init__(self, question: str, answers: Answers) -> None:
        super().__init__(question)
        self.answers = answers


@dataclass(frozen=True)
class ReadingNotice(Notice):
    """Something that the reader did or saw, with the ways to have it otherwise."""

    answers: Answers = field(default_factory=dict, compare=False)
