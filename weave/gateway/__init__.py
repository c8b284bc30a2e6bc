"""The endpoint through which libraries and programs reach our models, in their own formats."""
