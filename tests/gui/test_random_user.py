"""For a long walk, set WALKS and WALK_ACTIONS."""

import os

import pytest

from tests.gui.random_user import RandomUser

FIRST_SEED = int(os.environ.get("WALK_SEED", 0))


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + int(os.environ.get("WALKS", 2))))
def test_any_actions_in_any_order(user, seed, tmp_path):
    if seed % 2:
        user.open("three_classes", iterations=25)
    walker = RandomUser(user, seed, tmp_path)
    try:
        walker.walk(int(os.environ.get("WALK_ACTIONS", 150)))
    finally:
        print("\n".join(walker.log[-60:]))
