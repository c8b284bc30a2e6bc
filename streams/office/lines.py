"""One entry of a log."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Line:
    """`mark` is what its remark shows, if a note or a rule can ask about that."""

    id: str
    day: date
    minute: int
    clerk: str
    item: str
    figure: int
    remark: str = ""
    mark: str = ""

    def fields(self) -> dict[str, object]:
        """Its columns, as a note or a program writes them."""
        return {
            "day": str(self.day),
            "time": clock(self.minute),
            "clerk": self.clerk,
            "item": self.item,
            "figure": self.figure,
        }


def clock(minute: int) -> str:
    """A minute of the day, as in 09:05."""
    return f"{minute // 60:02}:{minute % 60:02}"
