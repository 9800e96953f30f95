"""What the clues and the mine total prove. Read `blind` first: it leads to all the rest."""
