"""An ended run in a few lines, for the page and for Discord."""

from chalicelib.engine.deathroll import Side
from chalicelib.services.discord.words import daily_name
from chalicelib.services.runs.highlights import Highlights
from chalicelib.services.runs.run_state import RunState


def share_text(state: RunState, highlights: Highlights) -> str | None:
    """While the key is secret it gives away no duel, and not par. No line starts as Markdown would."""
    if state.ended_at is None:
        return None
    revealed = state.key is not None
    heading = f"🎲 Deathroll {daily_name(state.day) if state.day else 'Endless'}"
    duels = "".join("🟡" if duel.winner is Side.PLAYER else "💀" for duel in state.run.duels if revealed)
    return "\n".join(filter(None, [heading, facts(state, highlights, gives_par_away=revealed), duels]))


def facts(state: RunState, highlights: Highlights, *, gives_par_away: bool, bold: str = "") -> str:
    gold, (place, streak) = state.run.gold, highlights
    parts = [f"💰 {bold}{gold:,}{bold} gold"]
    if state.par is not None:
        made = "missed par" if gold < state.par else "made par"
        parts.append(f"⛳ {_against_par(gold - state.par) if gives_par_away else made}")
    if place:
        rank = f"{'' if place.listed else 'would be '}{'' if place.exact else 'about '}#{place.rank:,}"
        parts.append(f"🏆 {rank}" if state.day else f"🏆 {rank} of the week")
    if streak:
        parts.append(f"🔥 {streak:,}-day streak")
    return " · ".join(parts)


def _against_par(gap: int) -> str:
    return f"{abs(gap):,} {'above' if gap > 0 else 'below'} par" if gap else "level with par"
