"""Lets a test give a short --memory-timeout that no slow start on a busy machine can pass."""

from concurrent.futures import wait


def time_memories_only_while(condition, monkeypatch):
    """The engine counts its polls, and so its clock stands still while this one does not return."""

    def poll(futures, seconds):
        while True:
            found = wait(futures, seconds)
            if found.done or condition():
                return found

    monkeypatch.setattr("weave.memory.host.wait", poll)
