from gmdash.cli.options import complain, subcommand
from gmdash.core.text import _, join
from gmdash.session.catalogue import kept_sessions


@subcommand(_("List the sessions, the last played first."))
def sessions() -> None:
    kept = None
    for kept in kept_sessions():
        print(join([kept.when, kept.title, kept.status, str(kept.path)], "  "))
    if kept is None:
        complain(_("No session is kept yet."))
