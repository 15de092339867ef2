import numpy as np
import pytest
from PIL import Image, ImageSequence

from simulator.formats.animation import save_animation
from simulator.formats.overwriting import Kind, own_kind
from simulator.formats.slides import save_slide


def scene(shift=0):
    """Paper, a gradient of thousands of colours, and a thin line of a colour of its own."""
    pixels = np.full((200, 300, 3), 255, np.uint8)
    rows, columns = np.mgrid[:100, :200]
    pixels[50:150, 50:250] = np.dstack([columns, 100 + rows // 2, 250 - columns])
    pixels[10:190, 20 + shift] = 194, 42, 27
    return pixels


def read(path):
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        frames = ImageSequence.Iterator(image)
        return [(np.array(each.convert("RGB"), int), each.info["duration"]) for each in frames]


def test_frames_come_back_with_their_colours_and_times(tmp_path):
    given = [(scene(), 0.6), (scene(5), 0.1), (scene(5), 0.1), (255 - scene(), 2.8)]
    save_animation(given, tmp_path / "a.gif")
    for (pixels, seconds), (found, lasts) in zip(given, read(tmp_path / "a.gif"), strict=True):
        assert lasts == round(1000 * seconds)
        assert np.array_equal(found[:, :50], pixels[:, :50])  # The paper and the line.
        assert np.abs(found - pixels).max() <= 12


def test_a_small_soft_label_keeps_its_hue_and_leaves_no_ghost(tmp_path):
    labelled = scene()
    labelled[5, 100:140] = np.linspace((106, 63, 208), (253, 252, 254), 40)
    save_animation([(labelled, 0.1), (scene(), 0.1)], tmp_path / "a.gif")
    (first, _), (second, _) = read(tmp_path / "a.gif")
    assert np.abs(first[5] - labelled[5]).max() <= 12 and second[5].min() == 255


def test_a_slow_change_is_not_lost(tmp_path):
    save_animation(((np.full((4, 4, 3), n, np.uint8), 0.1) for n in range(60)), tmp_path / "a.gif")
    assert read(tmp_path / "a.gif")[-1][0].min() >= 54


def test_what_stays_is_stored_once(tmp_path):
    save_animation([(scene(), 1)], one := tmp_path / "one.gif")
    save_animation([(scene(shift), 1) for shift in range(10)], ten := tmp_path / "ten.gif")
    assert ten.stat().st_size < 1.5 * one.stat().st_size


def test_an_animation_that_is_given_up_leaves_the_old_file(tmp_path):
    def frames():
        yield scene(), 1
        raise KeyboardInterrupt

    (path := tmp_path / "a.gif").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        save_animation(frames(), path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_only_untouched_output_is_known_as_ours(tmp_path):
    save_animation([(scene(), 1)], gif := tmp_path / "a.gif")
    save_slide(scene(), png := tmp_path / "a.png")
    assert (own_kind(gif), own_kind(png)) == (Kind.ANIMATION, Kind.SLIDE)
    for path in (gif, png):
        with Image.open(path) as image:
            edited = image.rotate(90)
        edited.save(path)
        assert own_kind(path) is None
