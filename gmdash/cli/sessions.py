from gmdash.cli.options import complain, subcommand
from gmdash.cli.speech import say
from gmdash.core.text.message import _, join
from gmdash.session.catalogue import summaries


@subcommand(_("List the sessions, the last played first."))
def sessions() -> None:
    summary = None
    for summary in summaries():
        print(say(join([summary.when, summary.label, summary.status, str(summary.path)], "  ")))
    if summary is None:
        complain(_("No session is kept yet."))
