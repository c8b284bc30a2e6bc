"""A tool's JSON schema, in a form that keeps its meaning at every provider."""

from typing import Any


def portable(schema: dict[str, Any]) -> dict[str, Any]:
    """Providers read the arguments from `properties` alone, and follow references only to `$defs`.

    Zod, which most servers in Node use, refers to an earlier property of the same type.
    """
    whole: dict[str, Any] = _inlined(schema, schema, ())
    properties: dict[str, Any] = {}
    for part in (*whole.get("allOf", ()), *whole.get("anyOf", ()), *whole.get("oneOf", ()), whole):
        properties |= part.get("properties", {})
    return whole | {"properties": properties}


def _inlined(value: Any, root: dict[str, Any], within: tuple[str, ...]) -> Any:
    if isinstance(value, list):
        return [_inlined(each, root, within) for each in value]
    if not isinstance(value, dict):
        return value
    inlined = {key: _inlined(each, root, within) for key, each in value.items()}
    path = value.get("$ref")
    if not (isinstance(path, str) and path.startswith("#/properties/")) or path in within:
        return inlined
    meant: Any = root
    try:
        for step in path.split("/")[1:]:
            meant = meant[int(step) if isinstance(meant, list) else step]
    except (LookupError, TypeError, ValueError):
        return inlined
    del inlined["$ref"]
    return _inlined(meant, root, (*within, path)) | inlined
