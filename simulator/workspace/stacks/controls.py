"""The stage's controls for looking inside a stack. Each is None while it has nothing to choose."""

from collections.abc import Callable

from simulator.analysis.views.labels import distinct_labels
from simulator.analysis.views.stacks.feature_maps import filter_layers
from simulator.analysis.views.stacks.wording import channel_title, numbered_title
from simulator.i18n import in_a_list, readable, tr
from simulator.model.stacks.layers import Sliding, is_flat
from simulator.workspace.interactive.panel_specs import PANELS
from simulator.workspace.interactive.suited_panels import side_panel
from simulator.workspace.stacks.probing import Probing
from simulator.workspace.stage.controls import Control, Options, Slider

_MOST_CLASS_BUTTONS = 30


def _counter(
    label: str, count: int, value: Callable[[], int], change: Callable[[int], object]
) -> Slider | None:
    def words(at: float) -> str:
        return str(int(at) + 1)

    slider = Slider(label, 0, count - 1, value, lambda at: change(int(at)), whole=True, words=words)
    return slider if count > 1 else None


def layer_control(probing: Probing) -> Control | None:
    if not (stack := probing.network.stack):
        return None
    titles = {at: numbered_title(stack, at) for at in range(1, len(stack.layers) + 1)}
    return Options(tr("Layer"), titles, lambda: probing.probe.layer, probing.choose_layer)


def filter_control(probing: Probing) -> Control | None:
    if not (stack := probing.network.stack):
        return None
    label, shape = channel_title(stack, probing.probe.layer), stack.shapes[probing.probe.layer]
    return _counter(label, shape.channels, lambda: probing.probe.channel, probing.choose_map)


def source_control(probing: Probing) -> Control | None:
    if not (stack := probing.network.stack):
        return None
    count = stack.shapes[probing.probe.layer - 1].channels
    return _counter(tr("From map"), count, lambda: probing.probe.source, probing.choose_source)


def position_control(probing: Probing) -> Control | None:
    """It goes through the map row by row."""
    if not (stack := probing.network.stack):
        return None
    _, rows, columns = stack.shapes[probing.probe.layer]

    def value() -> int:
        unit = scene.unit if (scene := probing.scene()) else None
        return unit.row * columns + unit.column if unit else 0

    def words(at: float) -> str:
        return in_a_list(str(each + 1) for each in divmod(int(at), columns))

    slider = _counter(
        tr("Position"),
        rows * columns,
        value,
        lambda at: probing.choose_position(divmod(at, columns)),
    )
    return slider and slider._replace(words=words)


def slide_control(probing: Probing) -> Control | None:
    if not (stack := probing.network.stack) or is_flat(stack.shapes[probing.probe.layer]):
        return None
    states = {True: tr("Slide"), False: tr("Pause")}
    return Options(tr("Window"), states, lambda: probing.probe.is_sliding, probing.set_sliding)


def class_control(probing: Probing) -> Control | None:
    if not probing.has_saliency:
        return None
    names = distinct_labels(tuple(map(readable, probing.names)), 24)
    if len(names) > _MOST_CLASS_BUTTONS:

        def chosen() -> int:
            output = probing.probe.output
            return probing.answer().winner if output is None else output

        return _counter(tr("Class"), len(names), chosen, probing.choose_class)
    options: dict[int | None, str] = {None: tr("The winner")}
    options.update(enumerate(names))
    return Options(tr("Class"), options, lambda: probing.probe.output, probing.choose_class)


# Each is named after the lesson's action that does the same, where there is one.
STACK_CONTROLS = {
    "layer": layer_control,
    "filter": filter_control,
    "source": source_control,
    "position": position_control,
    "slide": slide_control,
    "class": class_control,
}
_CONTROLS_OF = {
    "filters": ("layer",),
    "features": ("layer",),
    "field": ("layer", "position"),
    "arithmetic": ("layer", "filter", "slide"),
    "saliency": ("class",),
}


def inner_panels(probing: Probing) -> list[str]:
    """The pictures of the open stack, besides that of the whole."""
    stack = probing.network.stack
    if not stack:
        return []
    has_windows = stack.has(Sliding)
    applies = {"filters": bool(filter_layers(stack)), "saliency": probing.has_saliency}
    return [key for key in _CONTROLS_OF if applies.get(key, has_windows or key == "arithmetic")]


def _on_offer(probing: Probing) -> list[str]:
    has_pad = side_panel(probing.view.answers) == "pad"
    return ["network", *["pad"] * has_pad, *inner_panels(probing)]


def shown_panel(probing: Probing) -> str:
    return probing.probe.panel if probing.probe.panel in _on_offer(probing) else "network"


def panel_control(probing: Probing) -> Control | None:
    titles = {key: tr(PANELS[key].title) for key in _on_offer(probing)}
    control = Options(tr("Show"), titles, lambda: shown_panel(probing), probing.choose_panel)
    return control if len(titles) > 1 else None


def controls_of(key: str, probing: Probing) -> list[Control | None]:
    return [STACK_CONTROLS[name](probing) for name in _CONTROLS_OF[key]]
