"""The commands that every game has."""

from gmdash.core.commands import conditions, corrections, newcomers, order, presence, session, talk

SHARED = [
    command
    for module in (order, conditions, newcomers, presence, corrections, talk, session)
    for command in module.commands
]
