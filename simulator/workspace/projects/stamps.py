"""Random marks that tell a file which was passed on from one that merely has the same work.

Two students who take the same steps from the same seed reach the very same weights. But each
sitting that saves such work adds a stamp of its own. It says nothing of the computer or the user.
"""

import uuid
from dataclasses import dataclass, field

from simulator.model.network import Network

MOST_STAMPS = 500


@dataclass(frozen=True)
class Stamps:
    inherited: tuple[str, ...] = ()
    opened_with: Network | None = None  # If the work was opened from a project.
    own: str = field(default_factory=lambda: uuid.uuid4().hex)

    def on(self, network: Network, has_trained: bool) -> tuple[str, ...]:
        """Looking at a project and saving it again adds none."""
        is_new = has_trained and network is not self.opened_with
        return (*self.inherited, self.own)[-MOST_STAMPS:] if is_new else self.inherited
