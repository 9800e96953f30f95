"""Lets `python -m noguess` stand for the command."""

from noguess.cli.main import main

main()
