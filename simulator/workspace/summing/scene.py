"""What both pictures stand on: a cut along one input or two, the data, and the answers there."""

import numpy as np

from simulator.analysis.metrics.classes import class_threshold
from simulator.analysis.views.plane.axes import axis_of
from simulator.analysis.views.plane.field import Field, value_field, with_classes
from simulator.analysis.views.plane.regions import InputPlane, input_plane, span_of, varying_inputs
from simulator.kernel.graph.propagation import activity
from simulator.model.arrays import Floats
from simulator.properties import cached_property
from simulator.workspace.interactive.answers import Answers
from simulator.workspace.interactive.plane_points import PlanePoints, PlaneSet
from simulator.workspace.parts.view import View
from simulator.workspace.state import SetRole

_CURVE_POINTS = 500


class Scene:
    """With one input, the plane's second axis is the output."""

    def __init__(self, view: View, answers: Answers, moving: bool, through_point: bool) -> None:
        """Inputs off the axes stay at their means, or else at the presented point's values."""
        assert answers.patterns and answers.layout
        self.answers, self.layout, self.moving = answers, answers.layout, moving
        self.patterns = patterns = answers.patterns
        drawing = view.drawing if view.by_hand else None
        self.point: Floats = patterns.inputs[view.pattern] if drawing is None else drawing
        # Of several classes, it shows that of the presented pattern.
        has_classes = class_threshold(patterns) is not None
        self.output = int(patterns.targets[view.pattern].argmax()) if has_classes else 0
        self.is_curve = patterns.input_count == 1
        self.output_axis = axis_of(patterns, patterns.input_count + self.output)
        if self.is_curve:
            spans = span_of(patterns.inputs[:, 0]), span_of(patterns.targets[:, self.output])
            self.plane = InputPlane((0, 0), *spans, self.point)
            self.axes = axis_of(patterns, 0), self.output_axis
        else:
            plane = input_plane(patterns, view.plane_inputs or varying_inputs(patterns))
            self.plane = plane._replace(rest=self.point) if through_point else plane
            self.axes = axis_of(patterns, plane.inputs[0]), axis_of(patterns, plane.inputs[1])
        self.points = PlanePoints((PlaneSet(0, SetRole.TRAINING, patterns),), answers.network)

    @cached_property
    def xs(self) -> Floats:
        return np.linspace(*self.plane.x_span, _CURVE_POINTS)

    def outputs_at(self, points: Floats) -> Floats:
        found = activity(self.layout, self.answers.vector, points, self.layout.outputs).output
        return np.nan_to_num(found[:, self.output]).clip(-1e30, 1e30)

    @cached_property
    def curve(self) -> Floats:
        return self.outputs_at(self.xs[:, None])

    @cached_property
    def field(self) -> Field:
        layout, vector, points = self.layout, self.answers.vector, self.points
        field = value_field(self.plane, layout, vector, layout.outputs, self.moving)
        if points.threshold is None:
            return field
        return with_classes(field, layout, vector, points.threshold, points.levels)

    def answer_columns(self) -> dict[str, Floats]:
        """In the user's units."""
        across, up = self.axes
        if self.is_curve:
            return {"x": self.xs * across.scale + across.offset, "answer": self.own(self.curve)}
        field = self.field
        xs, ys = field.plane.grid(len(field.values))[:, self.plane.inputs].T
        return {
            "x": xs * across.scale + across.offset,
            "y": ys * up.scale + up.offset,
            "answer": self.own(field.values[..., self.output].ravel()),
        }

    def own(self, outputs: Floats) -> Floats:
        return outputs * self.output_axis.scale + self.output_axis.offset
