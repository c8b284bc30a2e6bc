"""Which logged folder stands for the workspace."""

import re
from posixpath import dirname

from streams.logs.calls import is_editor
from streams.logs.commits.writings import edited_paths
from streams.logs.events import UNKNOWN_FOLDER
from streams.logs.paths import posix
from streams.logs.turns import Turn
from streams.logs.values import string
from weave.tree import Tree

WORKSPACE = "/workspace"

_WORKTREE = re.compile(r"(?i)worktree")


def folder_of(turn: Turn) -> str:
    """The session's folder, unless the turn works in another project or in a worktree."""
    home = posix(turn.session.folder or WORKSPACE)
    edits = (e for e in turn.events if any(map(is_editor, e.message.tool_calls)))
    event = next(edits, turn.opening)
    if not event or not string(event.folder) or event.folder == UNKNOWN_FOLDER:
        return home
    folder = posix(event.folder or home)
    if f"{folder}/".startswith(f"{home}/"):
        nested = re.match(r"/(?:[^/]+/)*?\.?worktrees/[^/]+", folder.removeprefix(home))
        return home + nested[0] if nested else home
    at_home = any(path.startswith(f"{home}/") for path in edited_paths([event], folder))
    return home if at_home else folder


def root_of(turn: Turn, tree: Tree, name: str | None = None) -> str:
    """Find the repository's logged folder, from which the turn's paths fit the tree.

    If no path tells, it is the folder of the repository's `name`, or else the turn's own.
    """
    folder = folder_of(turn)
    above = [folder]
    while dirname(above[-1]) not in ("", "/", above[-1]):
        above.append(dirname(above[-1]))
    paths = set(edited_paths(turn.events, folder))
    fits = {root: sum(path.removeprefix(f"{root}/") in tree for path in paths) for root in above}
    if max(fits.values()):
        return max(above, key=fits.__getitem__)
    named = (root for root in above if root.rpartition("/")[2] == name)
    return folder if _WORKTREE.search(folder) else next(named, folder)
