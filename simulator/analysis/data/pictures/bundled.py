"""The sets of pictures that come with the program. patterns/CREDITS.txt has their licences."""

from importlib.resources import files
from pathlib import Path

from simulator.analysis.data.pictures.collection import PictureCollection
from simulator.i18n import LANGUAGES, catalogue, tr, tr_later
from simulator.model.coding import Coding

_CLOTHES = (
    tr_later("T-shirt"),
    tr_later("Trousers"),
    tr_later("Pullover"),
    tr_later("Dress"),
    tr_later("Coat"),
    tr_later("Sandal"),
    tr_later("Shirt"),
    tr_later("Sneaker"),
    tr_later("Bag"),
    tr_later("Ankle boot"),
)
_NUMBERS = tuple(map(str, range(len(_CLOTHES))))


def bundled_path(name: str) -> Path:
    return Path(str(files("simulator.patterns") / f"{name}-images-idx3-ubyte.gz"))


def with_class_names(found: PictureCollection, name: str, like: Coding | None) -> PictureCollection:
    """Fashion-MNIST numbers its classes. A network may know them by name, in either language."""
    known = like.output_fields[0].column.categories if like and like.output_fields else ()
    spellings = [tuple(map(catalogue(code).gettext, _CLOTHES)) for code in LANGUAGES]
    if known in spellings and name != "digits":
        names = known
    elif name == "fashion" and known != _NUMBERS:
        names = tuple(map(tr, _CLOTHES))
    else:
        return found
    named = dict(zip(_NUMBERS, names, strict=True))
    parts = {
        part: each._replace(labels=[named.get(label, label) for label in each.labels])
        for part, each in found.parts.items()
    }
    return found._replace(parts=parts, class_order=names)
