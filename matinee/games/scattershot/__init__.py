"""Scattershot: Ratings checked on 2d10, with Critical Junctures and Mechanical play."""
