"""Makes tasks of the turns that no commit holds, by replaying their edits in memory."""
