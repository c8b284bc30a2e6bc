"""A range for what some work will cost: from like work in the folder, or from stated guesses."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from weave.agents.contract import AgentLimits
from weave.models.usage import Prices, Usage, price

FEWEST_SAMPLES = 3


@dataclass(frozen=True)
class Range:
    """US dollars."""

    low: float = 0.0
    high: float = 0.0

    def __add__(self, other: "Range") -> "Range":
        return Range(self.low + other.low, self.high + other.high)

    def __mul__(self, times: float) -> "Range":
        return Range(self.low * times, self.high * times)


@dataclass(frozen=True)
class Conversation:
    """A guess at one conversation, in which each step sends all the earlier ones again."""

    steps: int
    reply_tokens: int
    result_tokens: int
    cached: bool

    def cost(
        self, prompt_tokens: float, prices: Prices, limits: AgentLimits | None = None
    ) -> float:
        sent = cached = steps = 0
        while steps < min(self.steps, limits.max_steps if limits else self.steps):
            if limits and sent + steps * self.reply_tokens >= (limits.max_tokens or math.inf):
                break
            cached = sent
            sent += round(prompt_tokens) + steps * (self.reply_tokens + self.result_tokens)
            steps += 1
        usage = Usage(
            input_tokens=sent,
            cached_input_tokens=cached * self.cached,
            output_tokens=steps * self.reply_tokens,
        )
        return price(usage, prices)


SHORT = Conversation(steps=3, reply_tokens=150, result_tokens=250, cached=True)
LONG = Conversation(steps=20, reply_tokens=500, result_tokens=1000, cached=False)
CONVERSATIONS = (
    f"{SHORT.steps} steps of {SHORT.reply_tokens + SHORT.result_tokens} tokens, cached, to "
    f"{LONG.steps} steps of {LONG.reply_tokens + LONG.result_tokens:,}, uncached"
)
QUESTIONS = "1,000 to 8,000 tokens a question"
PASSES = "0 to 3 passes over the history"


def conversation(prompt_tokens: float, prices: Prices, limits: AgentLimits | None = None) -> Range:
    """The guess for an agent's episode, or for a judge's inspection."""
    return Range(*(each.cost(prompt_tokens, prices, limits) for each in (SHORT, LONG)))


def question(prices: Prices) -> Range:
    """The guess for one call that gets one answer."""
    return Range(
        price(Usage(input_tokens=1000, output_tokens=50), prices),
        price(Usage(input_tokens=8000, output_tokens=500), prices),
    )


def ingestion(tokens: int, prices: Prices) -> Range:
    """The guess for a memory that has never run here, which may not use this model at all."""
    return Range(0, price(Usage(input_tokens=3 * tokens, output_tokens=tokens // 2), prices))


def predicted(samples: Sequence[float], count: int) -> Range:
    """A 95% prediction interval for the sum of that many more, taking all to be independent."""
    from scipy.special import stdtrit

    error = stdev(samples) * math.sqrt(1 / len(samples) + 1 / count)
    margin = float(stdtrit(len(samples) - 1, 0.975)) * error
    mean = fmean(samples)
    return Range(max(mean - margin, min(samples)), mean + margin) * count


def summed(ranges: Iterable[Range]) -> Range:
    """All the lows, and all the highs."""
    return sum(ranges, Range())
