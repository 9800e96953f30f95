"""Finding, reading, writing and resuming files, safely."""
