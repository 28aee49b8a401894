import json

from gmdash.cli.options import subcommand
from gmdash.core.text import _
from gmdash.storage import layout


@subcommand(_("Print the JSON Schema of scenario files, for editors."))
def schema() -> None:
    print(json.dumps(layout.schema(), indent=2, ensure_ascii=False))
