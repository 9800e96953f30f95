"""A best guess and a win rate, as records and in words."""

from itertools import groupby
from typing import Any

from noguess.playing.guesses import Guess
from noguess.playing.trials import Miss
from noguess.playing.win_rates import WinRate
from noguess.views.words import counted, named


def fields_of(guess: Guess) -> dict[str, Any]:
    each = guess.win_chances
    return {
        "cell": guess.cell,
        "safety": guess.safety,
        "win_chance": guess.win_chance,
        "reason": guess.reason,
        "win_chances": each and [{"cell": cell, "win_chance": each[cell]} for cell in each],
    }


def describe(guess: Guess, name: str) -> str:
    safety = "safe" if guess.safety == 1 else f"{percent(guess.safety)} safe"
    wins = f" and wins {percent(guess.win_chance)} of the time" if guess.win_chance else ""
    lines = [f"{name}: Open {named([guess.cell])}. It is {safety}{wins}.", guess.reason]
    if guess.win_chances and guess.safety < 1:
        lines.append("The chance of winning, by the cell that is opened first:")
        ranked = sorted(guess.win_chances.items(), key=lambda item: -item[1])
        for chance, items in groupby(ranked, key=lambda item: item[1]):
            lines.append(f"{percent(chance):>7}  {named(cell for cell, _ in items)}")
    return "\n".join(lines)


def describe_rate(rate: WinRate, name: str, lead: tuple[float, float, float] | None) -> str:
    """`lead` is over the first strategy that played the same boards."""
    line = (
        f"{name} won {rate.wins:,} of {counted(rate.games, 'game')}: {rate.share:.2%} "
        f"(95% interval {rate.low:.2%} to {rate.high:.2%}), "
        f"with {rate.guesses / rate.games:.2f} guesses a game."
    )
    if rate.stuck:
        line += f" It was stuck in {rate.stuck:,}."
    if lead:
        line += "\n  Against the first, game by game: {:+.2%} ({:+.2%} to {:+.2%}).".format(*lead)
    for level, own in (rate.by_difficulty or {}).items():
        line += (
            f"\n  {level}: finished {own.wins:,} of {own.games:,}, stuck in {own.stuck:,}, "
            f"missed a provable cell in {len(own.misses):,}"
        )
    return line


def describe_miss(miss: Miss, name: str) -> str:
    did = f"opened {named([miss.cell])}" if miss.cell else "was stuck"
    lines = [f"The first miss is in {name}. At move {miss.move:,} it {did}, in this position:"]
    lines += (f"  {line}" for line in (*miss.position.rows, *str(miss.hint).splitlines()))
    return "\n".join(f"  {line}" for line in lines)


def percent(chance: float) -> str:
    """Only a certainty is called 100%."""
    return f"{100 * chance:.3g}%" if chance == 1 or chance < 0.9995 else "over 99.9%"
