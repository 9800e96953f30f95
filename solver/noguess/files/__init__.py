"""Finding, reading, writing and resuming files, safely.

To read: `reading`, and `inputs` for a bulk job.
To write: `writing`, which sends boards or a job's `results` through `blocks` to an `output`.
To resume: a `resumable` file keeps a `journal`, and a folder of `parts` a receipt for each.
"""
