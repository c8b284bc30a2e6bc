"""Runs batches of requests through `transformers`."""

import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers

from weave.errors import Stopped
from weave.models.contract import ChatRequest, Completion, ContextOverflow
from weave.models.options import LocalOptions
from weave.models.usage import Usage
from weave.retries import ModelFailure

# Padding costs as much as text does, so only prompts of about one length share a batch.
_MAX_PADDING = 1.35
_MAX_BATCH_TOKENS = 16_384
_LEAST_ROOM_TO_REPLY = 16


@dataclass(frozen=True)
class _Prompt:
    index: int
    request: ChatRequest
    tokens: list[int]


def _device_and_dtype(asked: str) -> tuple[str, Any]:
    if torch.cuda.is_available():
        device, fast_bfloat16 = "cuda", torch.cuda.is_bf16_supported()
    elif torch.backends.mps.is_available():
        device, fast_bfloat16 = "mps", False
    else:
        # Without these instructions bfloat16 is emulated, and far slower than float32.
        device = "cpu"
        fast_bfloat16 = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    automatic = "bfloat16" if fast_bfloat16 else "float32"
    return device, getattr(torch, automatic if asked == "auto" else asked)


class Generator:
    """A loaded model, decoder-only or encoder-decoder. Only one thread may use it."""

    def __init__(
        self, folder: Path, options: LocalOptions, window: int | None, stop: threading.Event
    ) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._options = options
        self._window = window
        self._stop = stop
        self._seq2seq = transformers.AutoConfig.from_pretrained(folder).is_encoder_decoder
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self._tokenizer.padding_side = "right" if self._seq2seq else "left"
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        self._device, dtype = _device_and_dtype(options.dtype)
        kind = "AutoModelForSeq2SeqLM" if self._seq2seq else "AutoModelForCausalLM"
        self._model = getattr(transformers, kind).from_pretrained(folder, dtype=dtype)
        self._model.to(self._device).eval()
        ends = self._model.generation_config.eos_token_id
        self._ends = {*(ends if isinstance(ends, list) else [ends]), self._tokenizer.eos_token_id}

    def answer(self, requests: Sequence[ChatRequest]) -> list[Completion | Exception]:
        """An answer or a failure for each request, so that one bad request fails alone."""
        answers: dict[int, Completion | Exception] = {}
        prompts = []
        for index, request in enumerate(requests):
            try:
                prompts.append(_Prompt(index, request, self._encode(request)))
            except ContextOverflow as overflow:
                answers[index] = overflow
        for group in self._groups(prompts):
            indices = [prompt.index for prompt in group]
            try:
                answers.update(zip(indices, self._generate(group), strict=True))
            except (RuntimeError, MemoryError) as error:
                failure = ModelFailure(f"The local model failed: {error}. Lower its batch_size.")
                answers.update(dict.fromkeys(indices, failure))
        return [answers[index] for index in range(len(requests))]

    def _encode(self, request: ChatRequest) -> list[int]:
        messages = [
            {"role": m["role"], "content": m.get("content") or ""} for m in request.messages
        ]
        templated = bool(self._tokenizer.chat_template)
        if templated:
            text = self._tokenizer.apply_chat_template(
                messages, tokenize=False, add_generation_prompt=True
            )
        else:
            text = "\n\n".join(message["content"] for message in messages) + "\n"
        tokens: list[int] = self._tokenizer.encode(
            text + request.reply_start, add_special_tokens=not templated
        )
        needed = len(tokens) + (0 if self._seq2seq else _LEAST_ROOM_TO_REPLY)
        if self._window and needed > self._window:
            raise ContextOverflow(f"{len(tokens):,} tokens, in a window of {self._window:,}")
        return tokens

    def _room(self, prompt: _Prompt) -> int:
        """How many tokens the reply may have."""
        if prompt.request.choices:
            return 1
        if self._window is None or self._seq2seq:
            return self._options.max_tokens
        return min(self._options.max_tokens, self._window - len(prompt.tokens))

    def _groups(self, prompts: list[_Prompt]) -> Iterator[list[_Prompt]]:
        group: list[_Prompt] = []
        for prompt in sorted(prompts, key=lambda p: (bool(p.request.choices), len(p.tokens))):
            length = len(prompt.tokens)
            if group and (
                self._room(prompt) != self._room(group[0])
                or length > len(group[0].tokens) * _MAX_PADDING
                or length * (len(group) + 1) > _MAX_BATCH_TOKENS
            ):
                yield group
                group = []
            group.append(prompt)
        if group:
            yield group

    def _generate(self, group: list[_Prompt]) -> list[Completion]:
        started = time.monotonic()
        batch = self._tokenizer.pad({"input_ids": [p.tokens for p in group]}, return_tensors="pt")
        first = 1 if self._seq2seq else batch["input_ids"].shape[1]
        ended_at: dict[int, int] = {}

        def ended(sequences: Any, *_: Any, **__: Any) -> Any:
            if self._stop.is_set():
                raise Stopped
            for row, prompt in enumerate(group):
                reply = sequences[row, first:].tolist()
                if row not in ended_at and self._is_whole(prompt.request, reply):
                    ended_at[row] = len(reply)
            return torch.tensor([row in ended_at for row in range(len(group))], device=self._device)

        temperature = self._options.temperature
        with torch.inference_mode():
            output = self._model.generate(
                **batch.to(self._device),
                **({"temperature": temperature} if temperature else {}),
                do_sample=temperature > 0,
                num_beams=1,
                max_new_tokens=self._room(group[0]),
                stopping_criteria=transformers.StoppingCriteriaList([ended]),
                pad_token_id=self._tokenizer.pad_token_id,
                return_dict_in_generate=True,
                output_logits=any(prompt.request.choices for prompt in group),
            )
        seconds = (time.monotonic() - started) / len(group)
        return [
            self._completion(
                prompt,
                output.sequences[row, first:].tolist()[: ended_at.get(row)],
                whole=row in ended_at,
                logits=output.logits[0][row] if prompt.request.choices else None,
                seconds=seconds,
            )
            for row, prompt in enumerate(group)
        ]

    def _text(self, request: ChatRequest, reply: list[int]) -> str:
        return request.reply_start + str(self._tokenizer.decode(reply, skip_special_tokens=True))

    def _is_whole(self, request: ChatRequest, reply: list[int]) -> bool:
        if reply[-1] in self._ends:
            return True
        return bool(request.reply_start and request.reply_end) and (
            request.reply_end in self._text(request, reply)
        )

    def _completion(
        self, prompt: _Prompt, reply: list[int], *, whole: bool, logits: Any, seconds: float
    ) -> Completion:
        request = prompt.request
        return Completion(
            message={"role": "assistant", "content": self._text(request, reply)},
            finish="stop" if whole or request.choices else "length",
            probabilities=tuple(self._probability(word, logits) for word in request.choices),
            usage=Usage(
                calls=1,
                input_tokens=len(prompt.tokens),
                output_tokens=len(reply),
                seconds=seconds,
                cost=self._options.cost(len(prompt.tokens), len(reply)),
            ),
        )

    def _probability(self, word: str, logits: Any) -> float:
        """The probability of a word, summed over those of its spellings that are one token."""
        spellings = [space + case for space in ("", " ") for case in (word, word.capitalize())]
        encoded = [self._tokenizer.encode(text, add_special_tokens=False) for text in spellings]
        tokens = sorted({each[0] for each in encoded if len(each) == 1})
        return float(torch.softmax(logits.float(), dim=-1)[tokens].nan_to_num().sum())
