"""Which of several files is for training, which for validation and which for the test."""

import re
from collections.abc import Sequence
from pathlib import Path

from simulator.analysis.data.column_traits import words_of
from simulator.workspace.state import SetRole

_HINTS = {
    SetRole.VALIDATION: r"\b(valid\w*|val|dev)\b",
    SetRole.TEST: r"\b(test(e|es|s|ing|set|data)?|tes|tst)\b",
    SetRole.TRAINING: r"\b(train\w*|trein\w*|tra|trn|learn\w*)\b",
    SetRole.UNLABELLED: r"\b(unlabell?ed|operacao|predict|prever)\b",
}


def hinted_role(name: str) -> SetRole | None:
    """What a file's or a sheet's name suggests. Of several hints, the last counts."""
    words = words_of(re.sub(r"[()\[\]]", " ", name))
    found = [(m.start(), role) for role, hint in _HINTS.items() for m in re.finditer(hint, words)]
    return max(found, key=lambda pair: pair[0])[1] if found else None


def roles_of(paths: Sequence[Path]) -> list[SetRole]:
    """By their names, and then in turn: the first for training, and the last for the test."""
    roles: list[SetRole | None] = []
    for path in paths:
        role = hinted_role(path.name)
        roles.append(None if role in roles else role)
    free = [at for at, role in enumerate(roles) if role is None]
    if len(paths) > 1 and SetRole.TRAINING not in roles:
        roles[free.pop(0) if free else 0] = SetRole.TRAINING
    for role in (SetRole.TEST, SetRole.VALIDATION) if len(paths) > 1 else (SetRole.TRAINING,):
        if free and role not in roles:
            roles[free.pop()] = role
    return [role or SetRole.SPARE for role in roles]
