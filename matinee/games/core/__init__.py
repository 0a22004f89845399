"""What every game is made of: moves, events, views, cards, dice and chance."""
