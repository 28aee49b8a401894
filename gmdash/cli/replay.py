from gmdash.cli.options import player_option, source_argument, subcommand
from gmdash.core.text import _
from gmdash.session.feed import feed_of
from gmdash.storage import places
from gmdash.storage.journal import Journal


@subcommand(_("Play a session back."))
@source_argument("journal")
@player_option
def replay(journal: str, player: bool) -> None:
    from gmdash.cli.screen import launch
    from gmdash.render.replay import FollowingReplay

    with Journal.read(places.locate(journal)) as opened:
        launch(lambda launcher: FollowingReplay(opened, feed_of(opened, players=player)))
