"""The smallest XML files that hold some entries."""


def entries(*bodies):
    """An Old World file."""
    return "<Root>{}</Root>".format("".join(f"<Entry>{body}</Entry>" for body in bodies))


def infos(kind, *bodies):
    """A Civilization IV file."""
    rows = "".join(f"<{kind}>{body}</{kind}>" for body in bodies)
    return f"<Civ4{kind}s><{kind}s>{rows}</{kind}s></Civ4{kind}s>"
