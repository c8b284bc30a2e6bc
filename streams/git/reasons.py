"""Why a commit became no task of its own, or no target."""

from enum import StrEnum

from streams.reconstruction import reasons


class Reason(StrEnum):
    """Each value is what the user reads beside its count."""

    MERGE = "merge commit"
    BOT = "made by a bot"
    OTHER_AUTHOR = "left out by --author or --skip-author"
    OTHER_DATE = "outside --since and --until"
    OTHER_PATH = "changes nothing within --path"
    REVERTED = "a later commit reverted it"
    FOLDED = "fix-up, folded into its task"
    CUT_OFF = "parent is beyond the shallow clone"
    NO_CHANGE = "changes no file, or only a submodule"
    MISSING_OBJECTS = "objects are missing from the repository"
    REFUSED_PATH = reasons.Reason.REFUSED_PATH.value
    LARGE_WORKSPACE = reasons.Reason.LARGE_WORKSPACE.value
