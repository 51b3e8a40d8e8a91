"""What a test needs and a clone may lack. The test is then skipped, but CI must have it all."""

import os

import pytest

from tests.helpers import ROOT

SHARED = ROOT.parent / "shared"


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def outside(name):
    """The path of reference data that is not ours to keep, and so is read in place."""
    if not (SHARED / name).exists():
        lacking(f"the outside reference data ../shared/{name} is not beside this clone")
    return SHARED / name
