"""What a shell script does, told from its text."""

from weave.shell.actions import Action, classify
from weave.shell.syntax import Command, simple_commands

__all__ = ["Action", "Command", "classify", "simple_commands"]
