"""Blobs in a folder, alone and in packs."""

import zipfile

import pytest

from weave import WeaveError
from weave.blobs import FolderBlobs

CONTENTS = [b"", *(f"blob {number}\r\n".encode() * number for number in range(1, 50))]


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_many_blobs_share_one_zip_file_that_an_earlier_reader_finds(tmp_path):
    reader = FolderBlobs(tmp_path)
    reader.put(CONTENTS[3])
    names = FolderBlobs(tmp_path).put_many(CONTENTS * 2)[: len(CONTENTS)]
    assert [reader.get(name) for name in names] == CONTENTS
    assert [reader.size(name) for name in names] == list(map(len, CONTENTS))
    FolderBlobs(tmp_path).put_many(CONTENTS[:9])
    FolderBlobs(tmp_path).put(CONTENTS[7])
    assert len(files(tmp_path)) == 2
    assert zipfile.ZipFile(next(tmp_path.glob("packs/*"))).read(names[7]) == CONTENTS[7]


@pytest.mark.parametrize("damage", [lambda data: data.replace(b"b 7", b"b 8"), lambda _: b"torn"])
@pytest.mark.parametrize("together", [CONTENTS, CONTENTS[7:8]])
def test_a_damaged_blob_is_refused_and_then_replaced(tmp_path, damage, together):
    name = FolderBlobs(tmp_path).put_many(together)[together.index(CONTENTS[7])]
    (path,) = files(tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    blobs = FolderBlobs(tmp_path)
    with pytest.raises(WeaveError, match=r"no longer matches|is missing"):
        blobs.get(name)
    blobs.put_many(together)
    assert FolderBlobs(tmp_path).get(name) == CONTENTS[7]
