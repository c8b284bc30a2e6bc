"""Makes tasks of turns that no commit took up, by following what their logs show of the files."""

from collections.abc import Container, Iterator
from dataclasses import replace

from streams.logs.exchanges import Exchange
from streams.logs.requests import asks_nothing, needs_an_image, undoes
from streams.logs.tools import edits_files

WITHDRAWN = "the user rewound it, or took it back"
INTERRUPTED = "the user interrupted it"
NO_REQUEST = "its prompt asks for nothing by itself, as “continue” does"
IMAGE = "its request needs an image"


def joined(exchanges: list[Exchange], taken: Container[Exchange]) -> Iterator[list[Exchange]]:
    """Each turn, with the answers and the "continue"s that finish its work."""
    groups: dict[Exchange, list[Exchange]] = {}
    for exchange in exchanges:
        before = exchange.previous
        is_free = exchange not in taken and before not in taken
        if before in groups and before and is_free and _finishes(exchange, before):
            groups[exchange] = groups[before]
            groups[exchange].append(exchange)
        else:
            groups[exchange] = [exchange]
    return (group for first, group in groups.items() if group[0] is first)


def as_one(group: list[Exchange]) -> Exchange:
    """The turns of one task, as one."""
    return replace(group[0], events=[event for each in group for event in each.events])


def why_no_reference(group: list[Exchange]) -> str | None:
    """Why work that changed files is still no target, if it is not."""
    last, events = group[-1], as_one(group).events
    if last.withdrawn or (last.following and undoes(last.following)):
        return WITHDRAWN
    if last.interrupted:
        return INTERRUPTED
    if needs_an_image(events):
        return IMAGE
    return NO_REQUEST if asks_nothing(events) else None


def _finishes(exchange: Exchange, before: Exchange) -> bool:
    is_open = before.interrupted or before.asks or not edits_files(before.events)
    return (
        is_open
        and not exchange.withdrawn
        and not before.withdrawn
        and asks_nothing(exchange.events)
        and edits_files(exchange.events)
    )
