"""The wishes that a person had to repeat, which become preferences that only history can tell."""
