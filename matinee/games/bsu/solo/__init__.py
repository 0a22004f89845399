"""Playing alone: Matinee calls the actions, plays the opposition and keeps the clocks. Every rule is ours."""

from matinee.games.bsu.solo.hooks import BlowingStuffUpSolo

SOLO = BlowingStuffUpSolo()
