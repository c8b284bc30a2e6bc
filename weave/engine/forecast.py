"""What some work will cost: from like work in the folder, or from the suite's own trajectories."""

import math
from collections.abc import Sequence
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
# A program's own tools read one file or make one edit at a time, and a shell command does several.
_LOGGED_STEPS_A_COMMAND = 6


@dataclass(frozen=True)
class Range:
    """A cost in US dollars, with the least and the most that it is likely to be."""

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
    def of(cls, target: Target, shell_only: bool) -> "Steps":
        """The steps that an agent would take. A user's later remark ends no episode."""
        messages = target.suite.experiences(target.stream)[target.task.id].messages
        longest_output = target.environment.limits.output_bytes
        tools = {call.name for message in messages for call in message.tool_calls}
        together = _LOGGED_STEPS_A_COMMAND if shell_only and tools != {"bash"} else 1
        longest_step = longest_output if together > 1 else None
        calls: list[str] = []
        outputs: list[str] = []
        for message in messages if target.environment.sandbox else ():
            if message.role == "assistant" and message.tool_calls:
                calls.append(render_messages([message]))
                outputs.append("")
            elif message.role == "tool" and outputs:
                outputs[-1] += message.content[:longest_output]
        turns = [
            (
                count_tokens("".join(calls[at : at + together])),
                count_tokens("".join(outputs[at : at + together])[:longest_step]),
            )
            for at in range(0, len(calls), together)
        ]
        replies = (m.content for m in messages if m.role == "assistant" and not m.tool_calls)
        reply = max(map(count_tokens, replies), default=_SHORT_REPLY_TOKENS)
        return cls(count_tokens(target.task.instruction), (*turns, (reply, 0)))

    def usage(self, prompt_tokens: float, limits: AgentLimits) -> Usage:
        """The tokens of an episode, in which each call sends all the earlier ones again."""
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
