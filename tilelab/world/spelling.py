"""Tells a misspelt attribute, such as `hero.postion`, from a learner's own, such as `hero.hp`."""

# In a shorter name, a wrong or an extra letter often gives another word: tile, time, title.
MIN_LONG_NAME_LENGTH = 6


def is_misspelling(name: str, real_name: str) -> bool:
    """Return True if `name` is one typing error from `real_name`, which is in lower case.

    >>> [is_misspelling(name, "position") for name in ("postion", "posotion", "positions")]
    [True, True, False]
    >>> [is_misspelling(name, "cell") for name in ("Cell", "cel", "clel", "call", "spell")]
    [True, True, True, False, False]
    """
    name = name.lower()
    if name == real_name:
        return True
    if name[:1] != real_name[:1] or name.startswith(real_name):
        return False
    if real_name in _list_swaps(name) or name in _list_deletions(real_name):
        return True
    if len(real_name) < MIN_LONG_NAME_LENGTH:
        return False
    if len(name) == len(real_name):
        return sum(typed != real for typed, real in zip(name, real_name, strict=True)) == 1
    return real_name in _list_deletions(name)


def _list_deletions(name: str) -> list[str]:
    """Return `name` without each of its letters in turn."""
    return [name[:index] + name[index + 1 :] for index in range(len(name))]


def _list_swaps(name: str) -> list[str]:
    """Return `name` with each pair of adjacent letters swapped in turn."""
    return [
        name[:index] + name[index + 1] + name[index] + name[index + 2 :]
        for index in range(len(name) - 1)
    ]
