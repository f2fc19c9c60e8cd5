"""Putting the pages together."""

from datetime import date
from importlib.resources import files
from urllib.parse import quote

from apiflask import APIBlueprint, APIFlask
from flask import Response, make_response, redirect, request, send_from_directory
from jinja2 import StrictUndefined

from ..problems import Problem
from ..sessions import csrf_token, visitor
from . import articles, coverage, editing, entities, models, review, start
from .charts import in_spectrum, tone_of
from .common import address, here, page


def add_pages(app: APIFlask) -> None:
    pages = APIBlueprint(
        "pages",
        __name__,
        url_prefix="/ui",
        static_folder="static",
        template_folder="templates",
        enable_openapi=False,
    )
    for module in (start, entities, editing, articles, coverage, review, models):
        pages.register_blueprint(module.routes)

    @pages.get("/swagger/<name>")
    def swagger_file(name: str) -> Response:
        return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)

    app.register_blueprint(pages)

    @app.get("/docs")
    @app.doc(hide=True)
    def docs() -> str:
        return page("docs")

    @app.after_request
    def keep_nothing(response: Response) -> Response:
        # Going back must not show a fact as it was before an edit, nor anything after signing out.
        if response.mimetype == "text/html":
            response.cache_control.no_store = True
        return response

    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.undefined = StrictUndefined
    environment.globals.update(address=address, here=here, today=date.today, tone_of=tone_of)
    environment.filters.update(number="{:,}".format, words=lambda name: str(name).replace("_", " "))
    environment.filters.update(in_spectrum=in_spectrum, weightiest=articles.weightiest)
    environment.tests["web_address"] = lambda text: str(text).startswith(("http://", "https://"))
    app.context_processor(lambda: {"visitor": visitor(), "csrf": csrf_token()})


def problem_page(problem: Problem) -> Response:
    if problem.status == 401 and request.endpoint != "pages.start.sign_in_form":
        back = f"{quote(request.path)}?{request.query_string.decode(errors='replace')}"
        return make_response(redirect(address("/ui/sign-in", next=back.rstrip("?"))))
    return make_response(page("problem", problem=problem.model_dump()), problem.status)
