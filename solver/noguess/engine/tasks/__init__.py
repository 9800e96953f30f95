"""The searching behind reasoning tasks.

scattering   positions whose first safe cell, or first mine, takes a proof of just one size
checking     which of a reply's cells can be proved
goals        the easiest way to prove some chosen cells
habits       how well a position can be answered from its looks alone
"""
