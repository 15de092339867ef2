"""Which of several files is for training, which for validation and which for the test."""

from collections.abc import Sequence
from pathlib import Path

from simulator.analysis.data.splitting import hinted_part
from simulator.workspace.state import SetRole


def hinted_role(name: str) -> SetRole | None:
    part = hinted_part(name)
    return SetRole[part.name] if part else None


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
