from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.search import Search

A, B, C, D = (Hex(col, 1) for col in range(1, 5))
DIAMOND = {A: [(C, 1), (B, 1)], B: [(D, 1)], C: [(D, 1)], D: []}


def test_a_cheaper_way_that_is_found_later_replaces_the_first():
    steps = {A: [(C, 9), (B, 1)], B: [(C, 1)], C: []}
    search = Search({A: 0})
    assert list(search.visit(steps.get)) == [A, B, C]
    assert (search.cost[C], search.way_to(C)) == (1 + 1, [B, C])


def test_of_two_equal_ways_the_one_through_the_lower_hex_is_taken():
    search = Search({A: 0})
    assert list(search.visit(DIAMOND.get)) == [A, B, C, D]
    assert search.way_to(D) == [B, D]


def test_an_estimate_leads_the_search():
    search = Search({A: 0})
    assert list(search.visit(DIAMOND.get, {B: 1, C: 0, D: 0}.get)) == [A, C, D, B]


def test_each_hex_is_reached_from_its_nearest_root():
    search = Search({A: 0, C: 0})
    list(search.visit(DIAMOND.get))
    assert (search.way_to(C), search.way_to(D)) == ([], [D])
