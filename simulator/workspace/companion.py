"""Which panels fit the open network, and which say most about it."""

from collections.abc import Callable

import numpy as np

from simulator.analysis.fitting import can_fit
from simulator.i18n import later, tr
from simulator.kernel.updates import Update, update_of
from simulator.workspace.answers import Answers

_FEW_INPUTS = 12

_Need = tuple[Callable[[Update], object], str]
_OUTPUTS: _Need = (lambda update: update.needs_targets), later("for networks that learn targets")
_LAYERS: _Need = (lambda update: update.is_plain), later("for feed-forward networks")
_NEEDS: dict[str, _Need] = {
    "surface": _OUTPUTS,
    "fit": _OUTPUTS,
    "hidden": _OUTPUTS,
    "codes": _LAYERS,
    "arithmetic": _LAYERS,
    "teach": _LAYERS,
    "scores": (lambda update: update.has_outputs, later("for networks with outputs")),
    "damage": (lambda update: not update.circuit, later("not for ART nets")),
    "maps": (
        lambda update: update.is_one_pass and not update.has_contexts,
        later("for networks without memory"),
    ),
    "kohonen": (lambda update: update.is_map, later("for Kohonen maps")),
    "recall": (
        lambda update: update.view == "recall",
        later("for Hopfield nets and autoassociators"),
    ),
    "sequence": (lambda update: update.follows_sequences, later("for recurrent networks")),
    "art": (lambda update: update.circuit, later("for ART nets")),
}


def panel_misfit(key: str, answers: Answers) -> str:
    """Why a panel has nothing to show of this kind of network, if that is so."""
    if key not in _NEEDS:
        return ""
    fits, reason = _NEEDS[key]
    return "" if fits(update_of(answers.network)) else tr(reason)


def centre_panel(answers: Answers) -> str:
    """The error surface, or what takes its place where there is none."""
    return update_of(answers.network).view


def companion_panel(answers: Answers) -> str:
    """A panel's key, or nothing where the network itself needs the room."""
    patterns, hidden = answers.patterns, len(answers.network.hidden)
    if answers.layout and patterns and answers.layout.update.follows_sequences:
        return "sequence"
    if answers.layout and not answers.layout.update.is_one_pass:
        return ""
    if answers.layout and patterns and answers.layout.update.is_map:
        return "plane" if 2 <= patterns.input_count <= _FEW_INPUTS else ""
    if not (answers.available and patterns) or patterns.input_count > _FEW_INPUTS:
        return "fit" if answers.available and patterns and can_fit(patterns) else ""
    if can_fit(patterns):
        return "fit"
    if patterns.input_count == 2:
        return "plane"
    if answers.has_codes and hidden <= 4:
        return "codes"
    # Between on-or-off inputs there is nothing, so a plane through them would mislead.
    if len(np.unique(patterns.inputs[:100])) <= 2 or patterns.input_count < 2:
        return "hidden" if hidden else ""
    return "plane"
