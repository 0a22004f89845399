"""Commands whose --help starts with an example, and puts a long list of options under headings."""

from collections.abc import Sequence
from typing import Any

import click

# Flags, under headings.
OptionGroups = Sequence[tuple[str, Sequence[str]]]


class Command(click.Command):
    def __init__(self, *args: Any, example: str, groups: OptionGroups = (), **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.example, self.groups = example, groups

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"Example: {self.example}\n\n")
        super().format_help(ctx, formatter)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, records in self.grouped(ctx).items():
            with formatter.section(heading):
                formatter.write_dl(records)

    def grouped(self, ctx: click.Context) -> dict[str, list[tuple[str, str]]]:
        """Each option's spelling and help, by heading."""
        headings = {flag: heading for heading, flags in self.groups for flag in flags}
        rest = "Other options" if self.groups else "Options"
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in (*headings.values(), rest)}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                sections[headings.get(param.opts[0], rest)].append(record)
        return {heading: records for heading, records in sections.items() if records}


class Group(Command, click.Group):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        click.Group.format_options(self, ctx, formatter)
