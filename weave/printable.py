"""Text that cannot control a terminal, or reorder the text around it."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    """The text, with each control character spelled out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(text))
