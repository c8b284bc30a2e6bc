"""MemoryBank: a memory that forgets what is not recalled."""

from memory_components.memorybank.bank import MemoryBank

__all__ = ["MemoryBank"]
