"""Loads the code of plug-ins, and notices when it or anything that it reads has changed."""
