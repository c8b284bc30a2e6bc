"""Sandboxes as Docker containers."""

from weave.sandbox.docker.backend import DockerBackend
from weave.sandbox.docker.client import connect, find_endpoint
from weave.sandbox.docker.image import DEFAULT_IMAGE, image_name

__all__ = ["DEFAULT_IMAGE", "DockerBackend", "connect", "find_endpoint", "image_name"]
