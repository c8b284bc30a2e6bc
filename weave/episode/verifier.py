"""Runs a benchmark's own verifier, and reads its reward."""

import json
import math
from collections.abc import Iterable

from weave.blobs import Blobs
from weave.sandbox.contract import NativeSandbox, Network, WorkspaceOversized
from weave.sandbox.native import REWARD_FOLDER, Script, Verifier
from weave.store.records import Verification
from weave.suite.suite import Target
from weave.tree import load_tree, text_of

_LARGEST_REWARD = 1e12
_REWARD_FILES = ("reward.json", "reward.txt")
# Waits until a reward is written again, or until every other process sleeps. It counts its own
# turns and not the time, so on a busy machine it cannot end before a runnable process has run.
_LET_OTHERS_RUN = f"""
is_any_runnable() {{
    for stat in /proc/[0-9]*/stat; do
        [ $stat != /proc/$$/stat ] && read -r line <$stat || continue
        case ${{line##*) }} in [RD]*) return 0; esac
    done
    return 1
}}
turns=0
while sleep 0.2 && [ $((turns += 1)) -lt 50 ] && is_any_runnable; do
    for file in {REWARD_FOLDER}/reward.*; do [ ! -e $file ] || exit; done
done
"""


class _NoReward(Exception):
    """The verifier gave no reward that can be used. The message says why."""


def offline_notes(targets: Iterable[Target], network: Network) -> list[str]:
    """A warning if some verifiers seem to need the network and will not have it."""
    natives = filter(None, (target.environment.native for target in targets))
    count = sum(each.verifier.downloads and (network != "open" or each.offline) for each in natives)
    note = (
        f"The verifiers of {count} targets seem to download something, and have no network, so "
        "they may have no score. Check with `weave validate`, or use --network open."
    )
    return [note] if count else []


def verifier_code(verifier: Verifier, blobs: Blobs, *, shell_only: bool = False) -> str:
    """The verifier's command and the text of its files."""
    script = verifier.script
    files = load_tree(script.files, blobs) if script.files else {}
    chosen = (entry for path, entry in files.items() if path.endswith(".sh") or not shell_only)
    return "\n".join([script.command, *(text_of(entry, blobs) or "" for entry in chosen)])


def verify(sandbox: NativeSandbox, verifier: Verifier, blobs: Blobs) -> Verification:
    """Run the verifier. The caller must have ended the agent's processes first."""
    script = verifier.script
    sandbox.replace_folder(REWARD_FOLDER, {}, blobs)
    ended = sandbox.run_script(script, blobs)
    try:
        if ended.timed_out:
            raise _NoReward(f"was ended at its limit of {script.seconds:g} s")
        reward, spelled = _reward(sandbox, verifier, blobs)
        if reward > 0 and _is_rewritten(sandbox, blobs):
            raise _NoReward("left a process behind that goes on writing the reward")
    except _NoReward as fault:
        return Verification(reward=None, reason=f"The verifier {fault}.", output=ended.output)
    return Verification(reward=reward, reason=f"The verifier gave {spelled}.", output=ended.output)


def _reward(sandbox: NativeSandbox, verifier: Verifier, blobs: Blobs) -> tuple[float, str]:
    """Read only the files that the verifier names, since the agent's code may write others."""
    code = verifier_code(verifier, blobs)
    names = [name for name in _REWARD_FILES if name in code] or _REWARD_FILES
    for name in names:
        if (text := _read(sandbox, name)) is not None:
            is_json = name.endswith(".json")
            reward = _named_reward(text, verifier.key) if is_json else _number(text, name)
            return reward, " ".join(text.split())[:500]
    wanted = f"neither {' nor '.join(names)}" if len(names) > 1 else f"no {names[0]}"
    raise _NoReward(f"left {wanted} in {REWARD_FOLDER}")


def _is_rewritten(sandbox: NativeSandbox, blobs: Blobs) -> bool:
    """Whether a process that outlived the verifier puts a reward back once it is removed."""
    sandbox.replace_folder(REWARD_FOLDER, {}, blobs)
    sandbox.run_script(Script(command=_LET_OTHERS_RUN), blobs)
    return any(_read(sandbox, name) is not None for name in _REWARD_FILES)


def _read(sandbox: NativeSandbox, name: str) -> str | None:
    try:
        content = sandbox.read_file(f"{REWARD_FOLDER}/{name}")
    except WorkspaceOversized:
        raise _NoReward(f"left a huge {name}") from None
    return None if content is None else content.decode("utf-8-sig", errors="replace").strip()


def _named_reward(text: str, key: str | None) -> float:
    try:
        rewards = json.loads(text)
    except (ValueError, RecursionError):
        rewards = None
    if not isinstance(rewards, dict) or not rewards:
        raise _NoReward(f"left {text[:80]!r} in reward.json, which is not names with numbers")
    name = key or (next(iter(rewards)) if len(rewards) == 1 else "reward")
    if name not in rewards:
        raise _NoReward(
            f"gave {list(rewards)[:10]} in reward.json, but no {name!r}. "
            "Import again with --reward NAME"
        )
    return _number(rewards[name], "reward.json")


def _number(value: object, file: str) -> float:
    try:
        number = float(value) if isinstance(value, str | int | float) else math.nan
    except (ValueError, OverflowError):
        number = math.nan
    # A sum of larger ones could overflow, and NaN fails the comparison too.
    if not abs(number) <= _LARGEST_REWARD:
        raise _NoReward(f"left {value!r:.80} in {file}, which is not a finite number")
    return number
