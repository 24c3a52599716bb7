"""The review app's routes. They are internal, and change with its pages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Body, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response

from pytest_autotestai.cases.edits import step_changes
from pytest_autotestai.diagnosis.proposals import Decision, apply, dismiss, open_decisions
from pytest_autotestai.errors import AutotestaiError, Refused
from pytest_autotestai.review.adding import NameTaken, store_video, write_case
from pytest_autotestai.review.changes import Conflict, Edit, Editor
from pytest_autotestai.review.evidence import Evidence
from pytest_autotestai.review.jobs import Jobs
from pytest_autotestai.review.views import doubts_of, step_views
from pytest_autotestai.templating import static_text, template
from pytest_autotestai.workspace.options import selecting
from pytest_autotestai.workspace.project import Listed, Project

Text = Annotated[str, Body(embed=True)]

_STATIC = ("style.css", "common.js", "overview.js", "case.js")


class Review:
    def __init__(self, project: Project, jobs: Jobs, pytest_arguments: Sequence[str]) -> None:
        self._project, self._jobs, self._pytest_arguments = project, jobs, pytest_arguments
        self._evidence, self._editor = Evidence(project), Editor()

    def app(self) -> FastAPI:
        app = FastAPI(openapi_url=None)
        app.add_exception_handler(AutotestaiError, _refusal)
        app.add_exception_handler(OSError, _refusal)
        routes: dict[str, list[Any]] = {
            "GET": [self.static, self.case, self.repairs, self.progress, self.sightings, self.lines],
            "POST": [self.edit, self.run, self.read, self.write, self.decide],
            "PUT": [self.upload],
        }
        routes["GET"] += [self.video, self.frame, self.result, self.picture]
        app.add_api_route("/", self.overview)
        for method, handlers in routes.items():
            for handler in handlers:
                app.add_api_route(f"/{handler.__name__}", handler, methods=[method], response_model=None)
        return app

    def overview(self) -> HTMLResponse:
        listed, problems = self._project.everything()
        unread = [self._project.sidecar(video).name for video in self._project.unread_videos()]
        try:
            decisions = self._decisions()
        except Refused as error:
            decisions, problems = [], [*problems, str(error)]
        home = self._project.sidecar(self._project.home).name
        return _page(
            "overview", listed=listed, problems=problems, unread=unread, repairs=len(decisions), home=home
        )

    def case(self, file: str, id: str = "") -> HTMLResponse:
        listed, project = self._find(file, id), self._project
        case, run = listed.case, listed.run
        older = next((each for each in project.cases(listed.sidecar) if each.id == case.replaces), None)
        waiting = (
            each for each in project.everything()[0] if each.status == "draft" and each.name != listed.name
        )
        return _page(
            "case",
            listed=listed,
            case=case,
            run=run,
            version=self._editor.version_of(case),
            steps=step_views(case, run),
            doubts=doubts_of(case, run) if case.status == "draft" else [],
            changes=list(step_changes(older, case)) if older and case.status == "draft" else [],
            has_video=self._evidence.video(listed.sidecar, case) is not None,
            following=next(waiting, None),
        )

    def repairs(self) -> HTMLResponse:
        return _page("repairs", decisions=self._decisions(), project=self._project)

    def static(self, name: str) -> Response:
        if name not in _STATIC:
            raise HTTPException(404)
        return Response(
            static_text(f"review/{name}"),
            media_type="text/css" if name.endswith("css") else "text/javascript",
        )

    def video(self, file: str, id: str) -> FileResponse:
        listed = self._find(file, id)
        return _file(self._evidence.video(listed.sidecar, listed.case))

    def frame(self, file: str, id: str, index: int) -> FileResponse:
        listed = self._find(file, id)
        return _file(self._evidence.frames(listed.sidecar, listed.case).get(index))

    def result(self, file: str, id: str, index: int) -> FileResponse:
        listed = self._find(file, id, index)
        return _file(self._evidence.result_frame(listed.sidecar, listed.case, index))

    def lines(self, file: str, id: str, index: int) -> object:
        listed = self._find(file, id, index)
        return self._evidence.result_lines(listed.sidecar, listed.case, index)

    def sightings(self, file: str, id: str) -> object:
        listed = self._find(file, id)
        duration, sightings = self._evidence.sightings(listed.sidecar, listed.case)
        return {"duration": duration, "steps": sightings}

    def picture(self, file: str, id: str, name: str) -> FileResponse:
        run = self._find(file, id).run
        return _file(
            next((path for path in run.folder.glob("*.jpg") if path.name == name), None) if run else None
        )

    def edit(self, file: str, id: str, edit: Edit) -> None:
        self._editor.apply(self._find(file, id).sidecar, id, edit)

    def run(self, file: str, id: str) -> None:
        listed = self._find(file, id)
        # Asking for a report makes an approved case take pictures too.
        report = f"--autotestai-report={self._jobs.scratch / 'report.html'}"
        test = selecting(listed.sidecar.path, id)
        self._jobs.start(listed.name, "pytest", [*test, "-q", "--tb=short", report, *self._pytest_arguments])

    def progress(self, file: str = "", id: str = "") -> object:
        progress = self._jobs.progress()
        listed = self._find(file, id) if id else None
        if progress is None or (listed and listed.name != progress.subject):
            return None
        run = listed.run if listed else None
        is_new = run is not None and (run.outcome == "running" or run.ended > progress.started)
        return {
            **asdict(progress),
            "steps": {key: step.state for key, step in run.steps.items()} if run and is_new else None,
        }

    async def upload(self, request: Request, name: str, replaces: bool = False) -> object:
        self._jobs.require_idle()
        size = int(request.headers.get("content-length", 0))
        return self._read(
            await store_video(self._project.home, name, size, request.stream(), replaces=replaces)
        )

    def read(self, name: Text) -> object:
        unread = {self._project.sidecar(video).name: video for video in self._project.unread_videos()}
        if name not in unread:
            raise Refused(f"{name} is gone, or has been read meanwhile.")
        return self._read(unread[name])

    def write(self, title: Text, steps: Text) -> object:
        sidecar, case = write_case(self._project, title, steps)
        return {"next": f"case?{urlencode({'file': sidecar.name, 'id': case.id})}"}

    def decide(self, old: Text, new: Text, accepts: Annotated[bool, Body()]) -> None:
        decision = next((each for each in self._decisions() if each.lines == (old, new)), None)
        if decision is None:
            raise Refused("That proposal no longer fits the sidecars.")
        if accepts:
            apply(decision, self._project.root)
        else:
            dismiss(decision, self._project.settings.repairs_file)

    def _read(self, video: Path) -> object:
        self._jobs.start(video.name, "pytest_autotestai", ["read", str(video)])
        return {"next": f"case?{urlencode({'file': self._project.sidecar(video.with_suffix('.yaml')).name})}"}

    def _decisions(self) -> list[Decision]:
        return open_decisions(self._project.settings.repairs_file, self._project.root)

    def _find(self, file: str, case_id: str, index: int | None = None) -> Listed:
        """Only among the project's own sidecars, so that a request can name no other file."""
        project = self._project
        sidecar = next((each for each in project.sidecars() if each.name == file), None)
        listed = project.listed(sidecar, project.cases(sidecar)) if sidecar else []
        found = next((each for each in reversed(listed) if case_id in ("", each.case.id)), None)
        if found is None or not (index is None or 0 <= index < len(found.case.steps)):
            raise NotFound(f"There is no such case in {file}. It may have been renamed or deleted.")
        return found


class NotFound(Refused):
    pass


def _page(name: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(template(f"review/{name}.html").render(values), status)


def _file(path: Path | None) -> FileResponse:
    if path is None:
        raise HTTPException(404)
    # Browsers play most QuickTime and Matroska files, if they are not told what they are.
    return FileResponse(path, media_type="image/jpeg" if path.suffix == ".jpg" else "video/mp4")


def _refusal(request: Request, error: Exception) -> Response:
    status = 404 if isinstance(error, NotFound) else 409 if isinstance(error, Conflict | NameTaken) else 400
    if "text/html" in request.headers.get("accept", ""):
        return _page("problem", status, message=str(error))
    more = {"changes": error.changes, "mayGoOn": error.may_go_on} if isinstance(error, Conflict) else {}
    return JSONResponse({"message": str(error), **more}, status)
