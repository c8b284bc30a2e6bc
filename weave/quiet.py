"""Switches off dependencies' telemetry and update checks. Called before any of them is imported."""

import os

_SWITCHES = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_UPDATE_DOWNLOAD_COUNTS": "0",
    "ORT_DISABLE_TELEMETRY": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_LOCAL_AUTOROUTER_PRESETS": "True",
    "LITELLM_LOCAL_BLOG_POSTS": "True",
    "LITELLM_LOCAL_POLICY_TEMPLATES": "True",
    # Otherwise litellm loads any .env file that it finds, which could redirect a model.
    "LITELLM_MODE": "PRODUCTION",
}


def quieten_dependencies() -> None:
    """Set each switch that the user has not set."""
    for name, value in _SWITCHES.items():
        os.environ.setdefault(name, value)
