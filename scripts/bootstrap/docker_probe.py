"""Exits with 0 if a Docker engine answers, and prints the image's name if it must be pulled.

Run by `.venv`'s Python, so that the engine is found exactly as Weave will find it.
"""

import sys

from weave.sandbox.docker import connect, find_endpoint, image_name

if __name__ == "__main__":
    name = image_name(sys.argv[1] or None)
    with connect(find_endpoint()) as client:
        if not client.images(name, quiet=True):
            print(name)
