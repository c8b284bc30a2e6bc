"""Tokens and money."""

from collections.abc import Iterable

from weave.frozen import Frozen

CHARACTERS_A_TOKEN = 4
"""This gives a quick estimate where counting tokens would be slow."""

Prices = tuple[float, float] | tuple[float, float, float, float]
"""US dollars for a million tokens: in, out, and then read from and written to the cache."""


class Usage(Frozen):
    """What some model calls took. The cost is in US dollars, and None if any part is unknown."""

    calls: int = 0
    input_tokens: int = 0
    cached_input_tokens: int = 0
    """The part of the input that the provider read from its cache."""
    cache_write_tokens: int = 0
    """The part of the input that the provider wrote to its cache, if it reports that."""
    output_tokens: int = 0
    seconds: float = 0.0
    cost: float | None = 0.0
    estimated: bool = False
    """The provider reported no usage for some call, so the tokens are no basis for a cost."""
    snapshots: tuple[str, ...] = ()
    """The models that answered, as the provider's responses named them: sorted and distinct."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            cached_input_tokens=self.cached_input_tokens + other.cached_input_tokens,
            cache_write_tokens=self.cache_write_tokens + other.cache_write_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            seconds=self.seconds + other.seconds,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
            estimated=self.estimated or other.estimated,
            snapshots=tuple(sorted({*self.snapshots, *other.snapshots})),
        )


def total(usages: Iterable[Usage]) -> Usage:
    """The sum of some usages."""
    return sum(usages, Usage())


def price(usage: Usage, prices: Prices) -> float:
    """The cost of some tokens. With no prices for the cache, all input costs the same."""
    fresh, output, *for_cache = prices
    read, written = for_cache or (fresh, fresh)
    return (
        usage.input_tokens * fresh
        + usage.cached_input_tokens * (read - fresh)
        + usage.cache_write_tokens * (written - fresh)
        + usage.output_tokens * output
    ) / 1e6


def known_or_estimated(usage: Usage, prices: Prices | None) -> float:
    """What counts against a cost limit, where a provider may have reported no usage."""
    if usage.cost is not None:
        return usage.cost
    return price(usage, prices) if prices else 0
