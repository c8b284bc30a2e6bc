"""A memory's folder is stored by its changes, and comes back whole in another place."""

import random

from hypothesis import given
from hypothesis import strategies as st

from weave.blobs import MemoryBlobs
from weave.memory.state import private_folder, restore_state, save_state

CONTENTS = st.tuples(st.binary(max_size=40), st.integers(0, 900)).map(
    lambda each: each[0] * each[1]
)


@given(st.dictionaries(st.sampled_from(["a", "b/c", "通知.db"]), CONTENTS))
def test_a_state_comes_back_whole_and_names_its_new_folder(tmp_path_factory, files):
    blobs, scratch = MemoryBlobs(), tmp_path_factory.getbasetemp()
    with private_folder(scratch) as first, private_folder(scratch) as second:
        (first / "b").mkdir()
        for name, content in files.items():
            (first / name).write_bytes(content + bytes(first))
        restore_state(save_state(first, blobs, in_parts=True), blobs, second, in_parts=True)
        assert (second / "b").is_dir()
        for name, content in files.items():
            assert (second / name).read_bytes() == content + bytes(second)


def test_a_hundred_states_of_a_growing_file_take_little_more_than_the_last(tmp_path):
    chance, blobs = random.Random(0), MemoryBlobs()
    lines = [b'{"fact": "%x"}\n' % chance.getrandbits(400) for _ in range(8000)]
    for _ in range(100):
        lines.insert(chance.randrange(len(lines)), b'{"new": "%x"}\n' % chance.getrandbits(400))
        (tmp_path / "graph.jsonl").write_bytes(b"".join(lines))
        save_state(tmp_path, blobs, in_parts=True)
    assert sum(map(len, blobs.added.values())) < 2.5 * (tmp_path / "graph.jsonl").stat().st_size
