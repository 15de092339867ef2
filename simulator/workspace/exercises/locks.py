"""What an exercise does not let the student change."""

from typing import NamedTuple

from simulator.errors import UserError
from simulator.i18n import tr, trn
from simulator.model.network import Network
from simulator.workspace.state import State


class Locked(UserError):
    """A change that the exercise does not allow."""


class Locks(NamedTuple):
    """They keep honest students from losing marks. Marking checks everything again."""

    data: bool = False
    rule: bool = False
    most_hidden: int | None = None
    most_epochs: int | None = None

    def refusal(self, before: State, after: State) -> str:
        """Why this change is not allowed, if it is not."""
        sets = ([(each.role, each.patterns) for each in state.sets] for state in (before, after))
        if self.data and next(sets) != next(sets):
            return self.data_sentence
        if self.rule and after.network.learning_function != before.network.learning_function:
            return self.rule_sentence
        old, new = before.network, after.network
        if self.most_hidden is not None and (new.units is not old.units or new.stack):
            had, has = old.hidden_count, new.hidden_count
            return self.hidden_sentence if has > max(had, self.most_hidden) else ""
        return ""

    def has_room(self, hidden: int) -> bool:
        return self.most_hidden is None or hidden <= self.most_hidden

    def overruns(self, network: Network, epoch: int) -> list[str]:
        """The budgets that this work breaks."""
        found = [] if self.has_room(network.hidden_count) else [self.hidden_sentence]
        return found + [self.epochs_sentence] * (epoch > (self.most_epochs or epoch))

    @property
    def data_sentence(self) -> str:
        return tr("In this exercise the data stay as they were given.")

    @property
    def rule_sentence(self) -> str:
        return tr("In this exercise the learning rule stays as it was given.")

    @property
    def hidden_sentence(self) -> str:
        count = self.most_hidden or 0
        return trn(
            "This exercise allows at most {count} hidden unit.",
            "This exercise allows at most {count} hidden units.",
            count,
        ).format(count=count)

    @property
    def epochs_sentence(self) -> str:
        count = self.most_epochs or 0
        return trn(
            "This exercise allows at most {count} epoch in a run.",
            "This exercise allows at most {count} epochs in a run.",
            count,
        ).format(count=count)

    def sentences(self) -> list[str]:
        pairs = (
            (self.data, self.data_sentence),
            (self.rule, self.rule_sentence),
            (self.most_hidden is not None, self.hidden_sentence),
            (self.most_epochs is not None, self.epochs_sentence),
        )
        return [sentence for holds, sentence in pairs if holds]


UNLOCKED = Locks()
