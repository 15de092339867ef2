"""The options as parameters. They are given by name only, so SNNS's lists keep their meaning."""

from simulator.i18n import tr_later
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.kernel.training.options.loss_choice import LOSS
from simulator.kernel.training.options.penalties import L1, L2
from simulator.kernel.training.options.schedules import FINAL_SHARE, HORIZON, SCHEDULE


def chunk_size(default: int) -> Parameter:
    return Parameter(
        "chunk",
        tr_later("Batch size"),
        tr_later("How many patterns are averaged before the weights move."),
        default,
        highest=1e9,
        whole=True,
        zero_means=1,
    )


CHUNK_OF_AN_EPOCH = Parameter(
    "chunk",
    tr_later("Batch size"),
    tr_later("The size of a mini-batch. With 0, the weights move once an epoch."),
    0,
    highest=1e9,
    whole=True,
)
DROPOUT = Parameter(
    "dropout",
    tr_later("Dropout p"),
    tr_later("While learning, each hidden unit is silenced for a pattern with this probability."),
    0.0,
    highest=0.95,
)

OPTIONS = LOSS, CHUNK_OF_AN_EPOCH, SCHEDULE, HORIZON, FINAL_SHARE, L1, L2, DROPOUT
OF_A_SCHEDULE = HORIZON.name, FINAL_SHARE.name

# Why a rule goes without some of them.
NO_GRADIENT = tr_later("{rule} does not backpropagate a loss. It does not take: {name}.")
NO_RATE = tr_later(
    "{rule} finds its own step sizes and has no learning rate. It does not take: {name}."
)
NEEDS_ONE_SURFACE = tr_later(
    "{rule} measures the curvature of one smooth error surface. It does not take: {name}."
)


def chosen_options(settings: Settings, usual: Settings) -> dict[str, float]:
    """Those that the user has changed, and that mean the same under any rule."""
    names = (each.name for each in OPTIONS if each is not CHUNK_OF_AN_EPOCH)
    return {
        name: settings[name]
        for name in names
        if name in settings and name in usual and settings[name] != usual[name]
    }


def with_options(settings: Settings, chosen: Settings) -> dict[str, float]:
    """Another rule's settings, with those of the chosen options that it has too."""
    return {name: chosen.get(name, value) for name, value in settings.items()}
