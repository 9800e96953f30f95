"""Choosing a guess, and playing ordinary boards with the guesses chosen.

`choice` is the place to start reading. Every module but `play` works from a *view*: an array by
cell number that holds COVERED at each undecided cell, and at each open one the mines that it still
lacks. Proved mines are taken out of the view and of the total. No view has a route to the layout.
"""
