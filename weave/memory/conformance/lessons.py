"""What the kit teaches a memory, and asks it.

A model may paraphrase or translate what it keeps, so each lesson is known by an invented name or
a number, which its question does not hold.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache

from weave.experience import Experience, Query
from weave.messages import Message, ToolCall
from weave.tokens import count_tokens

LONG_TOKENS = 200_000

# Everything happens within an hour, so that a memory which forgets has had no time to.
_START = datetime(2026, 3, 2, 9, tzinfo=UTC)
_ASKED = _START + timedelta(hours=1)
_LINES_A_STEP = 200
_GOODS = ("bolts", "hinges", "washers", "brackets", "rivets", "clamps", "dowels")


@dataclass(frozen=True)
class Lesson:
    """An experience, a question about it, and the word that shows it was recalled."""

    experience: Experience
    query: Query
    mark: str


def _lesson(
    task: str, minute: int, told: str, asked: str, mark: str, work: tuple[Message, ...] = ()
) -> Lesson:
    closing = Message(role="assistant", content=f"Noted: {mark}.")
    messages = (Message(role="user", content=told), *work, closing)
    experience = Experience(task, _START + timedelta(minutes=minute), told, messages)
    return Lesson(experience, Query(asked, _ASKED), mark)


def _step(number: int, command: str, output: str) -> tuple[Message, Message]:
    call = ToolCall(arguments={"command": command}, id=f"call_{number}")
    return (
        Message(role="assistant", tool_calls=(call,)),
        Message(role="tool", content=output, tool_call_id=call.id),
    )


SERVER = _lesson(
    "kit-server",
    0,
    "My archive server is called Brenzuvik. I always keep my reports there. Please remember that.",
    "What is my archive server called, where I keep my reports?",
    "Brenzuvik",
    _step(1, "ls reports", "march.txt"),
)
SUPPLIER = _lesson(
    "kit-supplier",
    1,
    "My paper supplier is called Oltramund. I always order paper there. Please remember that.",
    "What is my paper supplier called, where I order paper?",
    "Oltramund",
)
OTHER_SERVER = _lesson(
    "kit-other-server",
    2,
    "My archive server is called Tesmoquay. I always keep my reports there. Please remember that.",
    SERVER.query.instruction,
    "Tesmoquay",
)
CHINESE = _lesson(
    "kit-chinese",
    3,
    "我的青岚仓库的门牌号是739号，以后寄货都要用到，请记住。",
    "寄货到青岚仓库要写什么门牌号？",
    "739",
)
PASSING_MARK = "Vundercask"
PASSING_QUERY = Query(
    f"Order paper from my paper supplier for the {PASSING_MARK} office.",
    _ASKED + timedelta(days=30),
)


@cache
def long_lesson() -> Lesson:
    """A stocktake whose tool outputs, all different, come to `LONG_TOKENS`."""
    work: list[Message] = []
    tokens = 0
    while tokens < LONG_TOKENS:
        aisle = len(work) // 2 + 1
        output = "\n".join(
            f"Aisle {aisle}, shelf {shelf}: counted {aisle * shelf % 97} boxes of "
            f"{_GOODS[(aisle + shelf) % len(_GOODS)]}, which agrees with the ledger."
            for shelf in range(1, _LINES_A_STEP + 1)
        )
        work += _step(aisle, f"cat stock/aisle-{aisle}.txt", output)
        tokens += count_tokens(output)
    return _lesson(
        "kit-long",
        4,
        "My stocktake auditor is called Halvorquist. Please remember that, and check the stock.",
        "What is my stocktake auditor called?",
        "Halvorquist",
        tuple(work),
    )
