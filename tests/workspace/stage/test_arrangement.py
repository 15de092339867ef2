from itertools import combinations, product

import pytest

from simulator.workspace.stage.arrangement import places


@pytest.mark.parametrize("count", [1, 2, 3, 4])
@pytest.mark.parametrize("width", [1.5, 2.2, 3])
def test_pictures_stay_in_the_room_and_apart_and_the_main_one_is_large(count, width):
    for shapes in product(["square", "free", "strip"], repeat=count):
        found = places(shapes, width)
        for left, top, across, down in found:
            assert min(left, top) >= 0 and left + across <= width + 1e-9 and top + down <= 1 + 1e-9
        for a, b in combinations(found, 2):
            side_by_side = a.left + a.width <= b.left or b.left + b.width <= a.left
            assert side_by_side or a.top + a.height <= b.top or b.top + b.height <= a.top
        assert found[0].width * found[0].height >= 0.5
