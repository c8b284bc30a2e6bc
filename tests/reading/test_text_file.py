"""Bytes become the text that was saved."""

import pytest

from weave.reading import decode

TEXTS = {
    "gb18030": "周报：本周完成了镜像迁移，下周继续测试。\n",
    "cp1252": "Café réservé à Zürich, pour José.\n",
    "utf_16": "周报 and café\n",
    "utf_8_sig": "周报 and café\n",
    "utf_8": "┌──┬──┐ ►►► ━━━ ✓✓\n" * 9,
}


@pytest.mark.parametrize(("encoding", "text"), TEXTS.items())
def test_a_file_gives_its_text_and_its_encoding(encoding, text):
    assert decode(text.encode(encoding)) == (text, encoding)


@pytest.mark.parametrize("offset", range(3))
def test_utf_8_is_never_taken_for_a_code_page(offset):
    text = "x" * offset + "A plain line — and → another.\n" * 300
    assert decode(text.encode()) == (text, "utf_8")


def test_a_binary_file_has_no_text():
    assert decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\0\0\x01\0") is None
