"""What some work will cost: from like work in the folder, or from the suite's own trajectories."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from operator import add
from statistics import fmean, stdev

from weave.agents import AgentLimits
from weave.messages import render_messages
from weave.models.usage import Prices, Usage, price
from weave.suite.suite import Target
from weave.tokens import count_tokens

FEWEST_SAMPLES = 3
QUESTION = Usage(calls=1, input_tokens=3000, output_tokens=200)
"""One question to a judge, with the work that it is about."""
INSPECTION = Usage(calls=6, input_tokens=40_000, output_tokens=1500)
"""A judge that looks at a workspace for itself."""

# Another agent takes other steps than the reference did, and a provider may cache its prompts.
_BELOW, _ABOVE = 2.5, 2
_SHORT_REPLY_TOKENS = 20


@dataclass(frozen=True)
class Range:
    """US dollars."""

    expected: float = 0.0
    low: float = 0.0
    high: float = 0.0
    assumed: float = 0.0
    """The part of the expected cost that nothing in the folder has measured."""

    def __add__(self, other: "Range") -> "Range":
        return Range(*map(add, astuple(self), astuple(other)))

    def __mul__(self, times: float) -> "Range":
        return Range(*(each * times for each in astuple(self)))


@dataclass(frozen=True)
class Steps:
    """The tokens that each of a reference's model calls wrote, and that came back after it."""

    instruction: int
    turns: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, target: Target) -> "Steps":
        """A user's later remark ends nothing here, since an episode gets its task in one piece."""
        messages = target.suite.experiences(target.stream)[target.task.id].messages
        turns: list[tuple[int, int]] = []
        longest_output = target.environment.limits.output_bytes
        for message in messages:
            if message.role == "assistant" and message.tool_calls:
                turns.append((count_tokens(render_messages([message])), 0))
            elif message.role == "tool" and turns:
                turns[-1] = (
                    turns[-1][0],
                    turns[-1][1] + count_tokens(message.content[:longest_output]),
                )
        replies = (m.content for m in messages if m.role == "assistant" and not m.tool_calls)
        reply = max(map(count_tokens, replies), default=_SHORT_REPLY_TOKENS)
        worked = turns if target.environment.sandbox else []
        return cls(count_tokens(target.task.instruction), (*worked, (reply, 0)))

    def usage(self, prompt_tokens: float, limits: AgentLimits) -> Usage:
        """Each call sends all the earlier ones again."""
        calls = sent = written = 0
        context = round(prompt_tokens) + self.instruction
        for reply, result in self.turns[: limits.max_steps]:
            if sent + written >= (limits.max_tokens or math.inf):
                break
            calls, sent, written = calls + 1, sent + context, written + reply
            context += reply + result
        return Usage(calls=calls, input_tokens=sent, output_tokens=written)


def guessed(usage: Usage, prices: Prices) -> Range:
    """The price of some tokens, with a range that spans a factor of five."""
    cost = price(usage, prices)
    return Range(cost, cost / _BELOW, cost * _ABOVE, assumed=cost)


def predicted(samples: Sequence[float], count: int) -> Range:
    """A 95% prediction interval for the sum of that many more, taking all to be independent."""
    from scipy.special import stdtrit

    error = stdev(samples) * math.sqrt(1 / len(samples) + 1 / count)
    margin = float(stdtrit(len(samples) - 1, 0.975)) * error
    mean = fmean(samples)
    return Range(mean, max(mean - margin, min(samples)), mean + margin) * count


def summed(ranges: Iterable[Range]) -> Range:
    """All the lows, and all the highs."""
    return sum(ranges, Range())
