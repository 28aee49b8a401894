import gc
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, TextIO

from msgspec import structs

from gmdash.cli.options import (
    complain,
    file_option,
    flag,
    force_option,
    json_option,
    party_option,
    print_json,
    refuse_existing,
    seed_option,
    source_argument,
    subcommand,
)
from gmdash.cli.speech import LANGUAGE, say
from gmdash.core.commands.session import Save
from gmdash.core.grammar.command import MAX_COMMAND
from gmdash.core.play.dice import Roll
from gmdash.core.text.message import _, labelled
from gmdash.core.text.refusal import Refusal
from gmdash.session import saving
from gmdash.session.opening import opening_of, party_source
from gmdash.session.session import Session
from gmdash.storage import files, places, writer
from gmdash.storage.journal import is_journal


@subcommand(_("Play commands without a screen, from a script or standard input."))
@source_argument()
@file_option("--script", help=_("Read the commands from this file."))
@file_option("--journal", help=_("Keep the session in this new file."))
@file_option("--save", help=_("Save the encounter to this file at the end."))
@force_option
@party_option
@seed_option
@flag("--keep-going", help=_("Go on after a refused command."))
@json_option
def run(
    source: str,
    script: Path | None,
    journal: Path | None,
    save: Path | None,
    force: bool,
    party: str | None,
    seed: int | None,
    keep_going: bool,
    as_json: bool,
) -> None:
    path = places.locate(source)
    if save:
        refuse_existing(save, force)
    with ExitStack() as stack:
        stream = stack.enter_context(_opened(script))
        resuming = is_journal(path) and not journal and party is None
        if resuming:
            session = Session.resume(path, seed)
        else:
            session = Session.start(opening_of(path, party_source(party)), journal, seed)
        stack.callback(_pass_on_notices, session)  # Closing the journal may add one.
        stack.enter_context(session)
        if not (resuming or as_json):
            print(*(say(fact.text) for fact in session.journal.log_of(0).facts), sep="\n")
        gc.freeze()
        gc.enable()
        refused = False
        for number, line in _commands(io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")):
            refused |= not _play(session, number, line, as_json)
            _pass_on_notices(session)
            if refused and not keep_going:
                break
        if as_json:
            print_json({"state": writer.state(session.encounter)})
        if save and refused and not keep_going and save.exists():
            complain(_("{path} is left as it was, since the script stopped early", path=str(save)))
        elif save:
            complain(saving.save(session.journal, Save(str(save)), overwrite=force))
    if session.journal.unsaved:
        raise Refusal(session.journal.unsaved)
    sys.exit(refused)


def _opened(script: Path | None) -> BinaryIO:
    if script is None or str(script) == "-":
        return sys.stdin.buffer if sys.stdin else io.BytesIO()
    with files.explained(script):
        return script.open("rb")


def _pass_on_notices(session: Session) -> None:
    for notice in session.journal.take_notices():
        complain(notice)


def _commands(script: TextIO) -> Iterator[tuple[int, str]]:
    """Numbered lines. Of one that is too long, only enough is held to refuse it."""
    lines = iter(lambda: script.readline(MAX_COMMAND + 2), "")
    for number, line in enumerate(lines, start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.rstrip("\n")
        tail = line
        while tail and not tail.endswith("\n"):
            tail = script.readline(1 << 16)


def _play(session: Session, number: int, line: str, as_json: bool) -> bool:
    try:
        if any(character == "\0" or "\udc80" <= character <= "\udcff" for character in line):
            raise Refusal(files.NOT_UTF8)
        reply = session.run(line)
    except Refusal as refusal:
        if as_json:
            print_json({"line": number, "ok": False, "error": refusal.worded(LANGUAGE)})
        complain(Refusal(*(labelled(_("line {n}", n=number), problem) for problem in refusal.problems)))
        return False
    if as_json:
        print_json(
            {
                "line": number,
                "ok": True,
                "log": list(map(say, reply.log)),
                "rolls": list(map(_as_json, reply.rolls)),
            }
        )
    elif reply.log:
        print(*map(say, reply.log), sep="\n", flush=True)
    return True


def _as_json(roll: Roll) -> dict[str, object]:
    fields = structs.asdict(roll)
    fields["rush"] = fields.pop("again")
    return fields
