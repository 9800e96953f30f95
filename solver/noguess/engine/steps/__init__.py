"""Finds the steps of explanations and hints, as clues and cells. Each host puts them into words.

    proofs   what some clues prove, and proofs of any length
    finder   the easiest step where play stands
    record   steps as the caller gets them
    explain  a board's whole solution
    hint     the easiest way to a safe cell in a position, or to a cell that is asked about

The search knows a layout that fits, which lets it look for witnesses. No choice depends on which
layout that is, so every host gives the same steps.
"""
