"""Pictures for slides, marked as ours, so that only they are ever replaced."""

import io
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from simulator.formats.animation import Pixels
from simulator.formats.overwriting import SLIDE_MARK
from simulator.formats.text import replace_with


def save_slide(pixels: Pixels, path: Path) -> None:
    texts, data = PngInfo(), io.BytesIO()
    texts.add_text(*SLIDE_MARK)
    Image.fromarray(pixels).save(data, "PNG", pnginfo=texts)
    replace_with(path, data.getvalue())
