"""Whether the recall let the agent get on with the work, where without it the agent searched."""

from collections import Counter

from weave.messages import ToolCall
from weave.scoring import Case, Diagnostic, FindingRecord, Measure, Side
from weave.shell import Action, classify

SHARES = ("exploration", "execution", "repeated")


class Continuity(Diagnostic):
    """The shares of each kind of action in both episodes, and the steps and tokens saved.

    An action is one call of the shell. It is exploration if all its commands only read, and
    execution if any may write or is unknown. It is repeated if the same exploration was run before,
    with no execution since. The rules read shell alone, so a Python script that only prints a file
    counts as execution. They have not been measured against labelled commands.

    `steps_saved` and `tokens_saved` are the baseline's less the arm's. The recall is input at every
    step, so the second is often negative.
    """

    def examine(self, case: Case) -> FindingRecord:
        without, with_recall = _actions(case.baseline), _actions(case.with_recall)
        before, after = _tokens(case.baseline), _tokens(case.with_recall)
        tokens_saved = None if before is None or after is None else before - after
        savings = {
            "steps_saved": Measure(
                value=case.baseline.record.steps - case.with_recall.record.steps
            ),
            "tokens_saved": Measure(value=tokens_saved),
        }
        return FindingRecord(
            measures=_share_measures(without, with_recall) | savings,
            details=(f"Without: {_listed(without)}", f"With: {_listed(with_recall)}"),
            fault="An episode's tokens were not reported." if tokens_saved is None else None,
        )


def _share_measures(without: list[Action], with_recall: list[Action]) -> dict[str, Measure]:
    """Both or neither, so that the means of the two arms are over the same targets."""
    if not (without and with_recall):
        return {}
    before, after = _shares(without), _shares(with_recall)
    measures = {}
    for name in SHARES:
        measures[f"{name}_without"] = Measure(value=before[name], is_rate=True)
        measures[f"{name}_with"] = Measure(value=after[name], is_rate=True)
        measures[f"{name}_change"] = Measure(value=after[name] - before[name])
    return measures


def _shares(actions: list[Action]) -> dict[str, float]:
    counts = Counter[str](action.kind for action in actions)
    seen: set[tuple[str, ...]] = set()
    for action in actions:
        if action.kind == "execution":
            # Looking again after a change is checking it.
            seen.clear()
        elif action.kind == "exploration":
            counts["repeated"] += action.lookups <= seen
            seen |= action.lookups
    return {name: 100 * counts[name] / len(actions) for name in SHARES}


def _actions(side: Side) -> list[Action]:
    return [_action(call) for turn in side.steps for call in turn.tool_calls]


def _action(call: ToolCall) -> Action:
    command = call.arguments.get("command")
    is_shell = call.name == "bash" and isinstance(command, str)
    return classify(str(command)) if is_shell else Action("other")


def _tokens(side: Side) -> int | None:
    usage = side.record.usage
    tokens = usage.input_tokens + usage.output_tokens
    return None if side.record.steps and not tokens else tokens


def _listed(actions: list[Action]) -> str:
    return ", ".join(action.kind for action in actions) or "no action"
