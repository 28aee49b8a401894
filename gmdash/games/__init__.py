"""The games. Each is one package, and one entry here."""

from gmdash.core.kit import Game
from gmdash.games.bojeu import Bojeu
from gmdash.games.fnz import Fnz
from gmdash.games.fu import Fu

#: The first is the default.
GAMES: dict[str, Game] = {game.system: game for game in (Bojeu(), Fu(), Fnz())}
DEFAULT = next(iter(GAMES))
