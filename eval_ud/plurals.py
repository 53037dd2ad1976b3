"""Counts in running text."""


def counted(count: int, noun: str) -> str:
    """`1 word`, `2,000 words`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
