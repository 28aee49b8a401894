"""`amend` and `retract`: the steps from there on are played again, and the difference is one more step."""

from msgspec import structs

from gmdash.core.commands.session import Amend
from gmdash.core.correction.changes import changes
from gmdash.core.correction.replay import Replay
from gmdash.core.grammar.command import Parsed
from gmdash.core.model.moves import MAX_REACH, Correction, Move
from gmdash.core.model.steps import Fact
from gmdash.core.play import dice
from gmdash.core.play.draft import Draft
from gmdash.core.play.shelf import Shelf
from gmdash.core.text.message import Text, _
from gmdash.core.text.refusal import Refusal
from gmdash.games import GAMES
from gmdash.session import standing
from gmdash.storage.journal import Journal

MAX_LINES_RETOLD = 4


class Correcting:
    """Of one step, in the fight as it stands after step `last`."""

    def __init__(self, journal: Journal, step: int, last: int) -> None:
        self._journal = journal
        self._last = last
        self.target = step if step >= 0 else last + 1 + step
        if not 1 <= self.target <= last:
            if last == 0:
                raise Refusal(_("there is no command to amend"))
            raise Refusal(_("steps go from 1 to {n}, or back from -1", n=last))
        #: The journal's own states are those from before any correction, so play starts ahead of these.
        self.start = self.target
        for correction, start in reversed(journal.index.corrections):
            if self.start < correction <= last:
                self.start = min(self.start, start)
        if last - self.start >= MAX_REACH:
            raise Refusal(_("a correction plays {n} steps again at most", n=MAX_REACH))
        self._opening = journal.state(self.start - 1)
        if self._opening.setting.serial != journal.state(last).setting.serial:
            raise Refusal(_("step {n} is not one of this encounter's", n=self.target))
        if journal.log_of(self.target).corrects:
            meant = journal.correction(self.target).target
            raise Refusal(
                _(
                    "step {n} is a correction: undo it, or correct step {other} again",
                    n=self.target,
                    other=meant,
                )
            )
        self.replaced = self._move(self.target)
        self._up_to_target: Replay | None = None

    def _move(self, step: int) -> Move:
        move = standing.move_of(self._journal, step, self._last)
        if move is None:
            raise Refusal(_("step {n} was recorded by gmdash 0.1.0, and cannot be played again", n=step))
        return move

    def _play(self, replay: Replay, steps: range) -> None:
        corrections = {step for step, _start in self._journal.index.corrections}
        for step in steps:
            if step not in corrections:
                replay.again(step, self._move(step))

    def _replay(self, source: dice.Source) -> Replay:
        replay = Replay(self._opening, GAMES[self._opening.system], source)
        self._play(replay, range(self.start, self.target))
        return replay

    def trial(self, line: str, shelf: Shelf) -> tuple[Parsed, Draft]:
        """The new command alone, ready to play. Quick enough for each key that is typed."""
        replay = self._up_to_target = self._up_to_target or self._replay(dice.unknown)
        return replay.read_anew(line), replay.draft_for(self.target, self.replaced, shelf)

    def carry_out(self, request: Amend, draft: Draft, *, secret: bool) -> Correction:
        """Make `draft`, a copy of the fight as it stands, what it would have been."""
        replay = self._replay(draft.dice.lend)
        if request.command:
            line = f"secret {request.command}" if secret else request.command
            draft.rolls = list(replay.anew(self.target, self.replaced, line, draft.shelf).rolls)
            heading = _("Step {n} is now: {command}", n=self.target, command=line)
        elif self.replaced.command:
            replay.again(self.target, structs.replace(self.replaced, command=""))
            heading = _("Step {n} is taken back: {command}", n=self.target, command=self.replaced.command)
        else:
            raise Refusal(_("step {n} has already been taken back", n=self.target))
        self._play(replay, range(self.target + 1, self._last + 1))
        replay.finish()
        draft.facts = self._account(heading, replay, draft)
        if secret:
            draft.facts = [Fact(fact.text, False, fact.kind) for fact in draft.facts]
        draft.become(replay.encounter)
        return self._correction(replay)

    def _account(self, heading: Text, replay: Replay, before: Draft) -> list[Fact]:
        remarks: list[Text] = []
        players_notice = False
        for step, facts in replay.logs.items():
            earlier = standing.facts_of(self._journal, step, self._last)
            if step == self.target or standing.wording(earlier) != standing.wording(facts):
                remarks += replay.remarks[step]
                told = [standing.wording(standing.for_players(log)) for log in (earlier, facts)]
                players_notice |= told[0] != told[1]
        differences = changes(before, replay.encounter)
        players_get: Text | bool = False
        if players_notice or any(fact.public for fact in differences):
            players_get = _("The GM corrects an earlier step").toned("warn")
        new_lines = [fact.text for fact in replay.logs[self.target] if fact.kind != "turn"]
        return [
            Fact(heading.toned("warn"), players_get),
            *map(Fact, (*new_lines[:MAX_LINES_RETOLD], *remarks)),
            *(differences or [Fact(_("The fight stands as it did").toned("dim"))]),
        ]

    def _correction(self, replay: Replay) -> Correction:
        moves = {}
        logs: dict[int, list[Fact]] = {}
        for step in range(self.start, self._last + 1):
            own = self._journal.log_of(step)
            if own.corrects:
                is_replaced = self._journal.correction(step).target == self.target
                if is_replaced or not standing.facts_of(self._journal, step, self._last):
                    logs[step] = []
                continue
            if replay.moves[step] != own.move():
                moves[step] = replay.moves[step]
            if standing.wording(replay.logs[step]) != standing.wording(own.facts):
                logs[step] = replay.logs[step]
        return Correction(self.start, self.target, moves, logs)
