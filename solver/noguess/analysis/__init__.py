"""What can be said of boards and positions: difficulty, steps, hints and chances."""
