"""A model's name and options, as in `openai/gpt-5.5?temperature=0`."""

import os
import re
import threading
from dataclasses import dataclass
from typing import Any

from weave.errors import InputError
from weave.models.contract import Model
from weave.models.options import (
    BERT_PREFIX,
    DEFAULT_EMBEDDER,
    LOCAL_PREFIX,
    ONNX_PREFIX,
    HostedOptions,
    LocalOptions,
    OnnxOptions,
)
from weave.reading.options import label_with_options, split_options
from weave.reading.problems import parse
from weave.reading.yaml_file import literal

__all__ = ["DEFAULT_EMBEDDER", "HostedOptions", "ModelSpec", "open_model", "read_model_spec"]

_VARIABLE = re.compile(r"[A-Za-z_]\w*")
# litellm reads most providers' settings from variables that begin with the provider's name.
_OTHER_PREFIXES = {
    "bedrock": ("AWS_",),
    "sagemaker": ("AWS_",),
    "gemini": ("GOOGLE_API_KEY",),
    "vertex": ("GOOGLE_",),
    "huggingface": ("HF_TOKEN",),
}


@dataclass(frozen=True)
class ModelSpec:
    """A model that has been named, but not yet looked for."""

    name: str
    label: str
    options: HostedOptions | LocalOptions | OnnxOptions
    parameters: dict[str, Any]
    spelling: str
    """The name with its options, without secrets. It is the label unless the user chose one."""

    def variables(self) -> list[str]:
        """The variables set here that another machine needs to call it, such as its key."""
        if not isinstance(self.options, HostedOptions):
            return []
        from weave.models.catalog import find_provider

        family = find_provider(self.name, self.options.api_base)[0].partition("_")[0]
        prefixes = (family.upper(), *_OTHER_PREFIXES.get(family, ()))
        named = self.options.api_key_env
        return sorted(name for name in os.environ if name.startswith(prefixes) or name == named)


def read_model_spec(spec: str) -> ModelSpec:
    """Check a model's spelling. Nothing is imported, downloaded or called."""
    name, given = split_options(spec)
    for key in given.keys() & {"api_key", "aws_secret_access_key", "azure_ad_token"}:
        raise InputError(
            f"{name}: {key} would be seen in shell histories. "
            "Put the key in an environment variable, and name that with api_key_env=NAME."
        )
    if not _VARIABLE.fullmatch(given.get("api_key_env", "ANY")):
        raise InputError(f"{name}: api_key_env is a variable's name, such as LAB_KEY, not a key.")
    chosen = given.pop("label", None)
    spelling = label_with_options(name, given)
    label = chosen or spelling
    if name.startswith(LOCAL_PREFIX):
        return ModelSpec(name, label, parse(LocalOptions, given, lambda _: name), {}, spelling)
    if name.startswith((ONNX_PREFIX, BERT_PREFIX)):
        return ModelSpec(name, label, parse(OnnxOptions, given, lambda _: name), {}, spelling)
    own = {key: value for key, value in given.items() if key in HostedOptions.model_fields}
    parameters = {key: literal(value) for key, value in given.items() if key not in own}
    return ModelSpec(name, label, parse(HostedOptions, own, lambda _: name), parameters, spelling)


def open_model(spec: ModelSpec, stop: threading.Event, *, idle: bool = False) -> Model:
    """Find a model, and download it if it is local. Its waits end once `stop` is set.

    An `idle` one will not be called, so it needs no key and downloads nothing.
    """
    if isinstance(spec.options, LocalOptions):
        from weave.models.local import LocalModel

        name = spec.name.removeprefix(LOCAL_PREFIX)
        return LocalModel(name, spec.label, spec.options, stop, idle=idle)
    if isinstance(spec.options, OnnxOptions):
        from weave.models.embedder import LocalEmbedder

        return LocalEmbedder(spec.name, spec.label, spec.options)
    from weave.models.hosted import HostedModel

    return HostedModel(spec.name, spec.label, spec.options, spec.parameters, stop, idle=idle)
