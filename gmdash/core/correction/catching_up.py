"""`next`, played again: it leads to the round and the person that it reached before."""

from gmdash.core.play import turns
from gmdash.core.play.draft import Draft


class CatchingUp:
    def __init__(self) -> None:
        #: Play went further than the last `next` had, since its person could no longer act.
        self._is_ahead = False

    def forget(self) -> None:
        self._is_ahead = False

    def go(self, draft: Draft, round: int, origin: str | None) -> list[str]:
        """Returns those who were passed over."""
        sheet = draft.by_origin().get(origin or "")
        name = sheet.name if sheet else None
        passed_over = []
        if not self._is_there(draft, round, name):
            turns.next_turn(draft)
            while _falls_short(draft, round, name):
                passed_over += draft.acting()
                turns.next_turn(draft)
        self._is_ahead = draft.round > round or name not in draft.acting()
        return passed_over

    def _is_there(self, draft: Draft, round: int, name: str | None) -> bool:
        if draft.round != round:
            return draft.round > round
        if name in draft.acting():
            return True
        return self._is_ahead and not _falls_short(draft, round, name)


def _falls_short(draft: Draft, round: int, name: str | None) -> bool:
    if draft.round != round:
        return draft.round < round
    if name is None or name not in draft.order or draft.turn is None:
        return False
    if name in draft.acting() or name in draft.acted:
        return False
    return draft.sheets[name].active or draft.order.index(draft.turn) < draft.order.index(name)
