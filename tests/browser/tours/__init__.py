"""Walks through the page's screens, for scripts/screenshots.py and for the accessibility test.

A tour is a public generator `def tour(page, scenario)` in any module here. It is given a fresh browser and an
empty server, and yields a screen's name whenever that screen is ready to be looked at.
"""

import pkgutil
from importlib import import_module

from tests.support.cases import cases_in


def all_tours():
    modules = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
    return {name: tour for module in modules for name, tour in cases_in(module).items()}
