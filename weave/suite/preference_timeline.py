"""Which of a participant's preferences hold at each task."""

from collections import defaultdict

from weave.suite.schema import Preference, Stream


class PreferenceTimeline:
    """Made in one pass over a stream, since a long one has many tasks and many preferences."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        starting: dict[str | None, set[int]] = defaultdict(set)
        ending: dict[str | None, set[int]] = defaultdict(set)
        for number, preference in enumerate(stream.preferences):
            starting[preference.since].add(number)
            ending[preference.until].add(number)
        holding, ended = starting[None], set[int]()
        self._holding: list[set[int]] = []
        for task in stream.tasks:
            self._holding.append(holding)
            if task.id in starting or task.id in ending:
                ended |= ending[task.id]
                holding = (holding | starting[task.id]) - ended

    def applying_at(self, position: int) -> tuple[Preference, ...]:
        """The preferences that hold at that task and fit its tags, in the stream's order."""
        tags = set(self.stream.tasks[position].tags)
        holding = (self.stream.preferences[number] for number in sorted(self._holding[position]))
        return tuple(one for one in holding if not one.applies_to or tags & set(one.applies_to))
