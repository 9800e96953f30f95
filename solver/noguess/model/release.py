"""The version of noguess, which records carry and the build reads."""

RELEASE = "0.4.0"
