from gmdash.cli.options import complain, subcommand
from gmdash.cli.speech import say
from gmdash.core.text.message import _, join
from gmdash.session.catalogue import summaries


@subcommand(_("List the sessions, the last played first."))
def sessions() -> None:
    kept = None
    for kept in summaries():
        print(say(join([kept.when, kept.title, kept.status, str(kept.path)], "  ")))
    if kept is None:
        complain(_("No session is kept yet."))
