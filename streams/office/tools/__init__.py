"""Programs that lie in a workspace, and stand for systems outside it."""
