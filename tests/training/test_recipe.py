import pytest

from vocaltract.errors import InputError
from vocaltract_training.recipe import PRESETS, Recipe, with_assignments


def test_every_setting_has_its_meaning():
    assert [name for name, field in Recipe.model_fields.items() if not field.description] == []


def test_settings_from_the_command_line():
    recipe = with_assignments(PRESETS["audio"], ["lstm_units=64", "components=none", "int8=false"])
    assert (recipe.lstm_units, recipe.components, recipe.int8) == (64, None, False)
    with pytest.raises(InputError, match="lstm_unit: Extra inputs"):
        with_assignments(recipe, ["lstm_unit=64"])
