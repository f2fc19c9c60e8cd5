"""What every page needs: its query, its links and its template."""

from typing import Any
from urllib.parse import quote, urlencode

from apiflask import APIBlueprint
from flask import render_template, request

from ...core.records import Record


def blueprint(name: str) -> APIBlueprint:
    return APIBlueprint(name, __name__, enable_openapi=False)


def asked[R: Record](shape: type[R], **fixed: Any) -> R:
    """From the address or the form. A form sends empty fields too, and those of other parts."""
    given = {
        name: value for name, value in request.values.items() if name in shape.model_fields and value.strip()
    }
    return shape.parse(given | fixed)


def address(path: str, id: object = None, /, **parameters: Any) -> str:
    """An id may hold any character, so all of it is quoted."""
    query = urlencode({name: value for name, value in parameters.items() if value not in (None, "")})
    return path + ("" if id is None else f"/{quote(str(id), safe='')}") + (query and f"?{query}")


def here(**changes: Any) -> str:
    return address(quote(request.path), **request.args.to_dict() | changes)


def page(name: str, /, **values: Any) -> str:
    return render_template(f"{name}.html", **values)
