"""The programs and Python modules that some code names, or that its output says are missing."""

import re

PROGRAM = "program "
MODULE = "Python module "
FILE = "file "

_WORD = re.compile(r"\w[\w.+-]*")
_IMPORT = re.compile(r"(?:\b(?:import|from)|\s-m)[ \t]+([\w.]+(?:[ \t]*,[ \t]*[\w.]+)*)")
_SYSTEM_PATH = re.compile(r"/usr/[\w./+-]+")
_LOOKED_FOR = re.compile(r"\b(?:command -v|which)[ \t]+(\w[\w.+-]*)")
# As dash, busybox and bash say it, then as env, timeout and xargs do, and then as Python does.
_NO_PROGRAM = re.compile(
    r"(?:\d|sh|eval|exec): (\w[\w.+-]*): (?:command )?not found"
    r"|\b(?:env:|xargs:|failed to run command|can't execute) \W?(\w[\w.+-]*)\W?: No such file"
    r"|raise child_exception_type.*\nFileNotFoundError: .*: '(\w[\w.+-]*)'"
)
_NO_MODULE = re.compile(r"(?:Error|python[\d.]*): No module named '?(\w+)")


def words_of(code: str) -> set[str]:
    """Every word that could be the name of a program or a file."""
    return {word.rstrip(".") for word in _WORD.findall(code)}


def named_in(code: str) -> set[str]:
    """Every program, module and file that the code could use. Most of them do not exist."""
    imported = (name for listed in _IMPORT.findall(code) for name in listed.split(","))
    return {
        *(PROGRAM + word for word in words_of(code)),
        *(MODULE + name.strip().partition(".")[0] for name in imported),
        *(FILE + path for path in _SYSTEM_PATH.findall(code)),
    }


def looked_for(code: str) -> set[str]:
    """The programs that the code looks for with `which` or `command -v`."""
    return {PROGRAM + name for name in _LOOKED_FOR.findall(code)}


def missing_in(output: str) -> set[str]:
    """What a shell or Python says that it did not find."""
    programs = {PROGRAM + "".join(spellings) for spellings in _NO_PROGRAM.findall(output)}
    return programs | {MODULE + name for name in _NO_MODULE.findall(output)}
