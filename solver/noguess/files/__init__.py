"""Finding, reading, writing and resuming files, safely.

To read: `reading`. To write: `writing`, which sends boards through `blocks` to an `output`.
To resume: `resuming` has the policy, `resumable` the file, and `journal` what a run leaves behind.
"""
