"""Commands whose options are the fields of the records that the API validates with."""

from collections.abc import Callable, Iterator
from functools import cache
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

import typer
from typer.core import TyperCommand

if TYPE_CHECKING:
    from ..core.records import Record

KEY = "politigraph.fields"


def with_fields_of(records: Callable[[], list[type[Record]]]) -> type[TyperCommand]:
    """`records` is called only when this command is, so that the others start without them."""

    @cache
    def options() -> list[Any]:
        fields = [field for record in records() for field in record.model_fields.items()]
        by_name = {name: [field for other, field in fields if other == name] for name, _ in fields}

        def command() -> None: ...

        # Typer makes options only from a function's signature.
        command.__dict__["__signature__"] = Signature(
            [_option(name, alike) for name, alike in by_name.items()]
        )
        (app := typer.Typer(add_completion=False, rich_markup_mode=None)).command()(command)
        return list(typer.main.get_command(app).params)

    class Command(TyperCommand):
        def get_params(self, ctx: Any) -> list[Any]:
            return [*options(), *super().get_params(ctx)]

    return Command


def given_fields(context: typer.Context) -> dict[str, Any]:
    return context.meta.get(KEY, {})


def _option(name: str, fields: list[Any]) -> Parameter:
    def keep(context: typer.Context, value: Any) -> None:
        if value is not None:
            context.meta.setdefault(KEY, {})[name] = value

    field, flag = fields[0], name.replace("_", "-")
    is_flag, default = field.annotation is bool, field.default
    choices = list(dict.fromkeys(choice for one in fields for choice in _choices(one.annotation)))
    notes = [field.description or "", f"Of: {', '.join(choices)}." * bool(choices)]
    if default not in (None, [], choices) and all(one.default == default for one in fields):
        shown = ",".join(default) if isinstance(default, list) else default
        notes.append(f"[default: {'no-' * (not default) + flag if is_flag else shown}]")
    option = typer.Option(
        None,
        f"--{flag}/--no-{flag}" if is_flag else f"--{flag}",
        metavar=None if is_flag else "A,B" if get_origin(field.annotation) is list else "VALUE",
        help=" ".join(filter(None, notes)),
        show_default=False,
        expose_value=False,
        callback=keep,
    )
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=option, annotation=(bool if is_flag else str) | None
    )


def _choices(annotation: Any) -> Iterator[str]:
    for part in get_args(annotation):
        yield from [part] if get_origin(annotation) is Literal else _choices(part)
