"""The most pictures that are read. All of it is checked from listings and headers."""

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model.limits import MAX_PATTERN_VALUES, MAX_UNITS
from simulator.model.picture_shape import PictureShape

MAX_PICTURES = 200_000  # Also for the files in a folder, whatever they hold.
MAX_PICTURE_BYTES = 200_000_000
MAX_PICTURE_PIXELS = 80_000_000
MAX_TOTAL_PIXELS = 20_000_000_000  # Before they are scaled down.


def check_file_count(count: int) -> None:
    if count > MAX_PICTURES:
        message = tr("it holds more than the limit of {count} files or pictures")
        raise UserError(message.format(count=MAX_PICTURES))


def too_large(name: str) -> UserError:
    message = tr("the picture {name} is larger than the limit of {pixels} megapixels or {size} MB")
    pixels, size = MAX_PICTURE_PIXELS // 10**6, MAX_PICTURE_BYTES // 10**6
    return UserError(message.format(name=name, pixels=pixels, size=size))


def check_total_pixels(pixels: int) -> None:
    if pixels > MAX_TOTAL_PIXELS:
        message = tr("the pictures have more than the limit of {pixels} megapixels in all")
        raise UserError(message.format(pixels=MAX_TOTAL_PIXELS // 10**6))


def check_values(count: int, shape: PictureShape) -> None:
    if shape.size > MAX_UNITS or count * shape.size > MAX_PATTERN_VALUES:
        message = tr(
            "{count} pictures of {shape} are past the limit of {each} values a picture and "
            "{total} million in all; choose a smaller size, or fewer pictures"
        )
        total = MAX_PATTERN_VALUES // 10**6
        raise UserError(message.format(count=count, shape=str(shape), each=MAX_UNITS, total=total))
