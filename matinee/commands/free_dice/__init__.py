"""Dice outside any game's rules, in the notation that dice rollers share: reading, rolling and wording."""
