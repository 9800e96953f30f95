"""Reasoning tasks, and their grades.

kinds        their names
candidates   positions of one depth, and how much each gives away
writing      a task's question and its worked answer
sets         `tasks`: which candidates become a set
replies      the cells that a reply ends with
grading      `grade`, and the scores of a set
"""
