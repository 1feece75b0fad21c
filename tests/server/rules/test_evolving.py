import pytest

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.person import Person


def test_a_changed_copy_leaves_the_original_as_it_was():
    person = Person(grenades=2, radio=True)
    assert evolve(person, grenades=1) == Person(grenades=1, radio=True)
    assert person.grenades == 2


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="Person has no field granades"):
        evolve(Person(), radio=True, granades=1)
