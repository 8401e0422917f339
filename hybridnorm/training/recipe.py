"""The settings of a training run, which the files in recipes/ hold and explain."""

import tomllib
from pathlib import Path
from typing import Any

RECIPES = Path(__file__).with_name("recipes")

Recipe = dict[str, Any]


def read_recipe(lang: str, has_rules: bool) -> Recipe:
    default, own = (
        RECIPES / "default.toml",
        RECIPES / f"{lang if has_rules else 'without_rules'}.toml",
    )
    recipe = tomllib.loads(default.read_text("utf-8"))
    return overridden(recipe, tomllib.loads(own.read_text("utf-8"))) if own.exists() else recipe


def overridden(table: Recipe, changes: Recipe) -> Recipe:
    """A table changes another value by value, unless it is empty."""
    merged = dict(table)
    for name, value in changes.items():
        is_table = isinstance(value, dict) and value
        merged[name] = overridden(table.get(name, {}), value) if is_table else value
    return merged
