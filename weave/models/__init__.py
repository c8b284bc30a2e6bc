"""Hosted and local language models, what their calls take, and how to ask them for JSON."""

from weave.models.asking import Asked, ask_for, ask_json, read_json, whole_text
from weave.models.contract import (
    Chat,
    ChatRequest,
    Completion,
    ContextOverflow,
    Embedding,
    WireMessage,
)
from weave.models.replies import json_objects
from weave.models.spec import ModelSpec, read_model_spec
from weave.models.usage import Usage

__all__ = [
    "Asked",
    "Chat",
    "ChatRequest",
    "Completion",
    "ContextOverflow",
    "Embedding",
    "ModelSpec",
    "Usage",
    "WireMessage",
    "ask_for",
    "ask_json",
    "json_objects",
    "read_json",
    "read_model_spec",
    "whole_text",
]
