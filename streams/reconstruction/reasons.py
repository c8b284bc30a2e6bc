"""Why a piece of work became no task, or no target."""

from enum import StrEnum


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
    EMPTY_COMMIT = "changes no file, or only a submodule"
    MISSING_OBJECTS = "objects are missing from the repository"
    REVIEW = "so decided in the review sheet"
    NO_CHANGE = "changes no file"
    REFUSED_PATH = "changes a path that a suite cannot hold"
    LARGE_WORKSPACE = "workspace is over the size limits"
    MANY_FILES = "changes too many files"
    LARGE_FILE = "edits a very large text file"
    NO_TEXT = "only deletes, renames or changes files that are not UTF-8 text"
    NO_NEW_TEXT = "adds no new text"
    BULK_MOVE = "mostly moves text"
    BINARY = "its request names a binary file, which is left out (see --keep-binary-files)"
    LONG_NOTES = "notes are too long"
    REPEAT = "repeats an earlier task"
    FIRST_TASK = "participant's first task"
    INVALID = "failed validation"
