"""Writes a folder of exported files again without losing what a person changed or added there."""

import sys
from pathlib import Path

from weave.atomic import write_atomically
from weave.errors import InputError
from weave.hashing import digest_bytes
from weave.printable import plain

Files = dict[str, bytes]


def replace_files(folder: Path, files: Files, listing_name: str) -> list[Path]:
    """Replace what an earlier call wrote there, and nothing else. An edited file is set aside."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder.")
    listing = folder / listing_name
    lines = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else ()
    earlier = {name: written for name, _, written in (line.partition("\t") for line in lines)}
    if foreign := [name for name in files if name not in earlier and (folder / name).exists()]:
        raise InputError(
            f"{folder / foreign[0]} was not written by Weave, so nothing was changed. "
            "Move it, or name another folder."
        )
    for path in [*folder.glob("*"), *folder.glob("*/*")]:
        name = path.relative_to(folder).as_posix()
        if name not in earlier or not path.is_file():
            continue
        content = path.read_bytes()
        if content != files.get(name) and (found := digest_bytes(content)) != earlier[name]:
            aside = path.rename(path.with_name(f"{path.name}.edited-{found[:8]}"))
            print(plain(f"{name} was edited. That version is now {aside}."), file=sys.stderr)
        elif name not in files:
            # A table of another run would pass for this one's.
            path.unlink()
    hashes = (f"{name}\t{digest_bytes(content)}" for name, content in files.items())
    write_atomically(listing, "\n".join(hashes).encode())
    for name, content in files.items():
        write_atomically(folder / name, content)
    return [folder / name for name in files]
