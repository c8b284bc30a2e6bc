"""The OpenAI client that a library is given in place of its own."""

import openai

from weave import Endpoint


def open_client(endpoint: Endpoint) -> openai.OpenAI:
    """A client with no timeout, no proxy and no retries, since the gateway retries for it."""
    return openai.OpenAI(
        base_url=endpoint.base_url,
        api_key=endpoint.api_key,
        timeout=None,
        max_retries=0,
        http_client=openai.DefaultHttpxClient(trust_env=False),
    )
