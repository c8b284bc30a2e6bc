"""What a verifier leaves is a reward, or else an error."""

from contextlib import closing

import pytest

from weave.blobs import MemoryBlobs
from weave.episode.verifier import verify
from weave.sandbox.contract import SandboxSpec, WholeContainer
from weave.sandbox.docker import DockerBackend
from weave.sandbox.native import REWARD_FOLDER, Script, Verifier

pytestmark = pytest.mark.docker


@pytest.fixture(scope="module")
def verified(docker_image):
    with closing(DockerBackend()) as backend:
        spec = SandboxSpec(image=docker_image, whole=WholeContainer())
        sandbox = backend.start(spec, {}, MemoryBlobs(), lifetime=600)

        def run(command, key=None, seconds=60):
            script = Script(command=f"cd {REWARD_FOLDER}; {command}", seconds=seconds)
            return verify(sandbox, Verifier(script=script, key=key), MemoryBlobs())

        yield run


@pytest.mark.parametrize(
    ("command", "key", "reward"),
    [
        ("echo -2.5 >reward.txt; exit 1", None, -2.5),
        ("""echo 0 >reward.txt; echo '{"speed": 3, "reward": 1}' >reward.json""", None, 1),
        ("""echo '{"accuracy": 0.5}' >reward.json""", None, 0.5),
        ("""echo '{"speed": 3, "reward": 1}' >reward.json""", "speed", 3),
    ],
)
def test_the_reward_is_read_as_it_was_given(verified, command, key, reward):
    assert verified(command, key).reward == reward


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("true", "neither reward.json nor reward.txt"),
        (": >reward.txt", "not a finite number"),
        ("""echo 1 >reward.txt; echo '{"reward": Infinity}' >reward.json""", "not a finite number"),
        ("echo 1 >reward.json", "not names with numbers"),
        ("""echo '{"a": 1, "b": 1}' >reward.json""", "--reward NAME"),
    ],
)
def test_anything_else_is_no_reward(verified, command, reason):
    verification = verified(command)
    assert verification.reward is None and reason in verification.reason


def test_a_reward_counts_beside_a_sleeping_process_but_not_beside_a_slow_forger(verified):
    assert verified("echo 1 >reward.txt; sleep 99 >/dev/null 2>&1 &").reward == 1
    # It computes for longer than one turn of the wait, as any forger may on a busy machine.
    forger = f"""
        while [ -e {REWARD_FOLDER}/reward.txt ]; do :; done
        SECONDS=0; while [ $SECONDS -lt 2 ]; do :; done
        echo 1 >{REWARD_FOLDER}/reward.txt
    """
    verification = verified(f"echo 1 >reward.txt; ({forger}) >/dev/null 2>&1 &")
    assert verification.reward is None and "left a process behind" in verification.reason


def test_a_verifier_that_overruns_gives_no_reward(verified):
    verification = verified("echo 1 >reward.txt; sleep 99", seconds=0.3)
    assert verification.reward is None and "limit of 0.3 s" in verification.reason
