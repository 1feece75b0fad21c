import pytest

from kriegsspiel_shared.geometry.hexes import (
    DIRECTIONS,
    Hex,
    bearing,
    direction,
    disc,
    distance,
    neighbours,
    step,
    turn,
)


def test_even_rows_lie_half_a_hex_to_the_east():
    assert neighbours(Hex(5, 4)) == ((6, 4), (6, 5), (5, 5), (4, 4), (5, 3), (6, 3))
    assert neighbours(Hex(5, 3)) == ((6, 3), (5, 4), (4, 4), (4, 3), (4, 2), (5, 2))


@pytest.mark.parametrize("start", [Hex(9, 9), Hex(9, 10)])
def test_distance_is_the_number_of_steps(start):
    ring, reached = {start}, {start}
    for steps in range(1, 7):
        ring = {spot for each in ring for spot in neighbours(each)} - reached
        reached |= ring
        assert {distance(start, spot) for spot in ring} == {steps}
    assert set(disc(start, 6)) == reached


@pytest.mark.parametrize("side", range(6))
def test_a_straight_march_keeps_its_direction(side):
    start = Hex(9, 10)
    far = step(step(step(start, side), side), side)
    assert direction(start, far) == side
    assert bearing(start, far) == DIRECTIONS[side]
    assert turn(side, direction(far, start)) == 3


def test_north_and_south_are_bearings_though_no_side_faces_them():
    assert (bearing(Hex(5, 5), Hex(5, 1)), bearing(Hex(5, 5), Hex(5, 9))) == ("north", "south")
