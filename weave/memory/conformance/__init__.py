"""The conformance kit: what any memory must do before its results can be trusted."""
