"""An ART net's categories, and the search that the presented pattern makes among them."""

from typing import NamedTuple

import numpy as np

from simulator.i18n import tr
from simulator.kernel.resonance import NO_CATEGORY, Search
from simulator.model.arrays import Floats, Indices
from simulator.model.grid import Picture, picture_of
from simulator.model.patterns import PatternSet
from simulator.workspace.session import Session

_MOST_TRIALS_TOLD = 4


class Categories(NamedTuple):
    templates: Floats  # A row for each that is in use, or that the search reached.
    numbers: list[int]
    units: Indices
    members: Indices | None  # Each pattern's category, unless that takes too long to find.
    patterns: PatternSet
    row: int  # The presented one.
    picture: Picture
    search: Search
    is_new: bool  # The winner had learnt nothing before.

    def members_of(self, category: int) -> Indices:
        known = np.zeros(0) if self.members is None else self.members
        return np.flatnonzero(known == category)

    def story(self) -> str:
        trials, winner = self.search.trials, self.search.winner
        resets = [
            f"{each.category + 1} ({each.match:.3g})" for each in trials if each.category != winner
        ]
        listed = ", ".join(resets[:_MOST_TRIALS_TOLD]) + ", …" * (len(resets) > _MOST_TRIALS_TOLD)
        parts = [tr("Reset, with too low a match: {categories}").format(categories=listed)] * bool(
            resets
        )
        if not trials and (self.patterns.inputs[self.row] < 0).any():
            text = tr(
                "Negative inputs count as 0, and what is left does not match the pattern itself."
            )
        elif not trials:
            text = tr("The pattern is too faint to start a search, so nothing is learnt.")
        elif winner == NO_CATEGORY:
            text = tr("No category matches well enough, so nothing is learnt.")
        elif self.is_new:
            text = tr("It takes the unused category {number}.")
        else:
            text = tr("Category {number} resonates, with a match of {match:.3g}.")
        return "\n".join(
            [*parts, text.format(number=winner + 1, match=trials and trials[-1].match)]
        )


def survey_categories(session: Session) -> Categories | None:
    answers, run = session.answers, session.run
    layout, patterns = answers.layout, answers.patterns
    if not (answers.available and layout and patterns and (art := layout.circuit)):
        return None
    vector, pattern = answers.vector, patterns.inputs[session.pattern]
    resting = not (session.running or session.damage)
    just_learnt = run and run.trainer.state.position == session.pattern + 1
    if run and just_learnt and resting and patterns is run.trainer.patterns:
        vector = run.trainer_at(run.trainer.presented - 1).state.vector  # The search that it made.
    search = art.search(vector, pattern, layout.settings)
    members = answers.evaluation.categories if answers.quick else None
    wanted = {search.winner, *search.rejected}
    unused = art.is_unused(answers.vector)
    numbers = [at for at, idle in enumerate(unused) if not idle or at in wanted]
    is_new = search.winner != NO_CATEGORY and art.is_unused(vector)[search.winner]
    templates, units = art.templates(answers.vector)[numbers], layout.answering[numbers]
    shown = patterns, session.pattern, picture_of(answers.network, layout.inputs)
    return Categories(templates, numbers, units, members, *shown, search, is_new)


def vigilance_notches(session: Session) -> Floats:
    """For a slider. ART2's match is about the cosine of half an angle, so it crowds near 1."""
    if session.network.update_function.startswith("ART2"):
        return np.cos(np.radians(np.arange(90, -1, -1) / 2)).round(5)
    return np.arange(101) / 100
