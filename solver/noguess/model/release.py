"""The version of noguess, which records carry and the build reads."""

RELEASE = "0.4.0"


def other_release(worker: str, theirs: str, ours: str) -> str:
    """The refusal of a worker whose release is not ours."""
    return (
        f"{worker} has noguess {theirs} and this machine has {ours}, so their results could "
        "differ. Install the same release everywhere."
    )
