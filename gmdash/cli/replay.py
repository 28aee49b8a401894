from gmdash.cli.options import journal_or_latest, player_option, source_argument, subcommand
from gmdash.cli.speech import LANGUAGE
from gmdash.core.text.message import _
from gmdash.present.presenter import Presenter
from gmdash.session.feed import feed_of
from gmdash.storage.journal import Journal


@subcommand(_("Play a session back."))
@source_argument("journal", required=False)
@player_option
def replay(journal: str | None, player: bool) -> None:
    from gmdash.cli.screen import launch
    from gmdash.terminal.replay import FollowingReplay

    with Journal.read(journal_or_latest(journal)) as opened:
        launch(lambda launcher: FollowingReplay(opened, Presenter(feed_of(opened, players=player), LANGUAGE)))
