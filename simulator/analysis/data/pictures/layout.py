"""What the folders round some pictures mean: classes, parts for training and test, or nothing."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from simulator.analysis.data.splitting import Part, hinted_part
from simulator.formats.pictures.decoding import Header
from simulator.model.coding import category_key

Classes = dict[str, list[Header]]  # Pictures without a class are under "".


class Layout(NamedTuple):
    parts: dict[Part, Classes]
    left_out: list[Header]


def find_layout(pictures: list[Header], known_classes: Collection[str] = ()) -> Layout:
    """Without folders that say otherwise, everything is in the training part."""
    layout, known = Layout({}, []), set(map(category_key, known_classes))
    loose, folders, depth = _unwrapped(pictures, 0, layout)
    if not (parts := _parts(folders, depth)):
        layout.parts[Part.TRAINING] = _classes(loose, folders, known, layout)
        return layout
    layout.left_out.extend(loose)
    for name, inside in folders.items():
        if name in parts:
            loose, classes, _ = _unwrapped(inside, depth + 1, layout)
            layout.parts[parts[name]] = _classes(loose, classes, known, layout)
        else:
            layout.left_out.extend(inside)
    return layout


def _contents(pictures: list[Header], depth: int) -> tuple[list[Header], Classes]:
    """The pictures that lie directly in the folder at this depth, and those of each subfolder."""
    folders = defaultdict(list)
    for each in pictures:
        place = each.entry.place
        folders[place[depth] if len(place) > depth + 1 else ""].append(each)
    return folders.pop("", []), dict(folders)


def _unwrapped(
    pictures: list[Header], depth: int, layout: Layout
) -> tuple[list[Header], Classes, int]:
    """Unpacking a zip file often leaves a folder that holds only the real one."""
    loose, folders = _contents(pictures, depth)
    while len(folders) == 1 and 2 * len(loose) < len(pictures):
        (inside,) = folders.values()
        deeper = _contents(inside, depth + 1)
        if 2 * len(deeper[0]) >= len(inside):
            break
        layout.left_out.extend(loose)
        pictures, (loose, folders), depth = inside, deeper, depth + 1
    return loose, folders, depth


def _parts(folders: Classes, depth: int) -> dict[str, Part]:
    """A class may be called train too, so one such name alone proves nothing."""
    parts: dict[str, Part] = {}
    for name in sorted(folders, key=lambda each: -len(folders[each])):
        if (part := hinted_part(name)) and part not in parts.values():
            parts[name] = part
    has_classes = any(_contents(folders[name], depth + 1)[1] for name in parts)
    is_clear = len(parts) > 1 and (has_classes or len(parts) == len(folders))
    return parts if is_clear else {}


def _classes(loose: list[Header], folders: Classes, known: set[str], layout: Layout) -> Classes:
    """One subfolder is a class only if the network knows it, as in a test of a single class."""
    if len(folders) > 1 or (not loose and any(category_key(name) in known for name in folders)):
        layout.left_out.extend(loose)
        return folders
    return {"": [*loose, *(each for inside in folders.values() for each in inside)]}
