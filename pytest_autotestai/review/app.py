"""The review app's routes. They are internal, and change with its pages."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import Body, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response

from pytest_autotestai.cases.edits import step_changes
from pytest_autotestai.cases.format.rendering import target_data, to_yaml
from pytest_autotestai.cases.references import Leg, legs_before
from pytest_autotestai.cases.succession import retired_by_approving
from pytest_autotestai.diagnosis.proposals import Decision, apply, dismiss, open_decisions
from pytest_autotestai.errors import AutotestaiError, Refused
from pytest_autotestai.locating.pointing import Replica, Spot, load_map
from pytest_autotestai.review import views
from pytest_autotestai.review.adding import NameTaken, discard, store_video, write_case
from pytest_autotestai.review.backstage import Backstage
from pytest_autotestai.review.changes import Conflict, Doubtful, Edit, Editor
from pytest_autotestai.review.evidence import Evidence
from pytest_autotestai.review.jobs import Jobs
from pytest_autotestai.review.offers import offers_for
from pytest_autotestai.runs.album import map_of
from pytest_autotestai.templating import static_text, template
from pytest_autotestai.workspace.options import selecting
from pytest_autotestai.workspace.project import Listed, Project

Text = Annotated[str, Body(embed=True)]

_STATIC = ("style.css", "common.js", "overview.js", "case.js", "editing.js", "pointing.js", "running.js")
_WAYS_TO_RUN = {
    "plain": [],
    "assist": ["--autotestai-assist", "--autotestai-attended"],
    "repair": ["--autotestai-repair"],
}


class Review:
    def __init__(
        self, project: Project, jobs: Jobs, backstage: Backstage, pytest_arguments: Sequence[str]
    ) -> None:
        self._project, self._jobs, self._pytest_arguments = project, jobs, pytest_arguments
        self._evidence, self._editor, self._backstage = Evidence(project), Editor(project.runs), backstage

    def app(self) -> FastAPI:
        app = FastAPI(openapi_url=None)
        app.add_exception_handler(AutotestaiError, _refusal)
        app.add_exception_handler(OSError, _refusal)
        routes: dict[str, list[Any]] = {
            "GET": [self.static, self.case, self.repairs, self.progress, self.sightings, self.lines],
            "POST": [self.edit, self.run, self.read, self.write, self.decide],
            "PUT": [self.upload],
        }
        routes["GET"] += [self.video, self.frame, self.result, self.picture, self.spots, self.offers]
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
        case, run, everything = listed.case, listed.run, project.everything()[0]
        older = (
            retired_by_approving(case, project.cases(listed.sidecar)) if listed.status == "draft" else None
        )
        drafts = [each for each in everything if each.status == "draft" and each.name != listed.name]
        later = [each for each in drafts if each.urgency > listed.urgency_as_draft]
        return _page(
            "case",
            listed=listed,
            case=case,
            run=run,
            version=self._editor.version_of(case),
            steps=views.step_views(case, run),
            doubts=views.doubts_of(case, run) if case.status == "draft" else [],
            stopped=views.stopped_step(case, run) if run else None,
            stop_place=views.place_of_the_stop(case, run) if run else None,
            colliding=views.colliding_steps(case, run) if run and listed.result else [],
            sign_ins=views.sign_ins_for(listed, everything),
            ignored=[to_yaml(target_data(area)) for area in case.ignore],
            decisions=self._decisions_about(listed),
            project=project,
            older=older,
            changes=list(step_changes(older, case)) if older else [],
            has_video=self._evidence.video(listed.sidecar, case) is not None,
            following=next(iter(later or drafts), None),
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
        return _file(_picture(self._find(file, id), name))

    def spots(self, file: str, id: str, name: str) -> object:
        spots = _spots(self._find(file, id), name)
        self._backstage.warm_up()
        return [[*spot.box, spot.name] for spot in spots]

    def offers(self, file: str, id: str, name: str, spot: int, index: int) -> object:
        listed = self._find(file, id)
        case, spots = listed.case, _spots(listed, name)
        if not (listed.run and 0 <= spot < len(spots)):
            raise Refused("The case has run again meanwhile. Load this page again.")
        recorded = views.recorded_values(case, listed.run)
        typed = [*recorded, *(step.value for step in case.steps if step.value and not step.is_expectation)]
        step = case.steps[index] if 0 <= index < len(case.steps) else None
        offers = partial(offers_for, step=step, recorded=recorded, is_rehearsed=case.holds_guesses)
        return self._backstage.use(lambda page: offers(Replica(page, spots[spot], typed)))

    def edit(self, file: str, id: str, edit: Edit) -> object:
        return self._editor.apply(self._find(file, id), edit)

    def run(self, file: str, id: str, way: Literal["plain", "assist", "repair"] = "plain") -> None:
        listed = self._find(file, id)
        # Asking for a report makes an approved case take pictures too.
        report = f"--autotestai-report={self._jobs.scratch / 'report.html'}"
        test = [*selecting(listed.sidecar.path, id), *_WAYS_TO_RUN[way]]
        self._jobs.start(listed.name, "pytest", [*test, "-q", "--tb=short", report, *self._pytest_arguments])

    def progress(self, file: str = "", id: str = "") -> object:
        progress = self._jobs.progress()
        listed = self._find(file, id) if id else None
        if progress is None or (listed and listed.name != progress.subject):
            return None
        run = listed.run if listed else None
        is_new = run is not None and (run.outcome == "running" or run.ended > progress.started)
        if not (listed and run and is_new):
            return {**asdict(progress), "steps": None}
        return {
            **asdict(progress),
            "steps": {key: step.state for key, step in run.steps.items()},
            "outcome": run.outcome,
            "reason": run.reason,
            "has_repair": progress.code is not None and bool(self._decisions_about(listed)),
        }

    async def upload(self, request: Request, name: str, replaces: bool = False) -> object:
        self._jobs.require_idle()
        size, home = int(request.headers.get("content-length", 0)), self._project.home
        upload = await store_video(home, name, size, request.stream(), replaces=replaces)
        try:
            self._jobs.start(name, "pytest_autotestai.review.admitting", [str(upload)])
        except (Refused, OSError):
            discard(upload)
            raise
        return self._next_for(home / name)

    def read(self, name: Text) -> object:
        unread = {self._project.sidecar(video).name: video for video in self._project.unread_videos()}
        if name not in unread:
            raise Refused(f"{name} is gone, or has been read meanwhile.")
        self._jobs.start(unread[name].name, "pytest_autotestai", ["read", str(unread[name])])
        return self._next_for(unread[name])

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

    def _next_for(self, video: Path) -> object:
        return {"next": f"case?{urlencode({'file': self._project.sidecar(video.with_suffix('.yaml')).name})}"}

    def _decisions(self) -> list[Decision]:
        project = self._project

        return open_decisions(project.settings.repairs_file, project.root, project.is_stale)

    def _decisions_about(self, listed: Listed) -> list[Decision]:
        """With those about the cases that it builds on. The overview tells of a file that can't be read."""
        leg, root, found = Leg(listed.sidecar, listed.case), self._project.root, []
        keys = {leg.key}
        with suppress(AutotestaiError):
            found = self._decisions()
            keys |= {each.key for each in legs_before(leg)} if found else set()
        return [each for each in found if any((root / p.sidecar, p.case) in keys for p in each.proposals)]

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


def _picture(listed: Listed, name: str) -> Path | None:
    pictures = listed.run.folder.glob("*.jpg") if listed.run else ()
    return next((path for path in pictures if path.name == name), None)


def _spots(listed: Listed, name: str) -> list[Spot]:
    picture = _picture(listed, name)
    return load_map(map_of(picture)) if picture else []


def _file(path: Path | None) -> FileResponse:
    if path is None:
        raise HTTPException(404)
    # Browsers play most QuickTime and Matroska files, if they are not told what they are.
    return FileResponse(path, media_type="image/jpeg" if path.suffix == ".jpg" else "video/mp4")


def _refusal(request: Request, error: Exception) -> Response:
    asks = isinstance(error, Conflict | NameTaken | Doubtful)
    status = 404 if isinstance(error, NotFound) else 409 if asks else 400
    if "text/html" in request.headers.get("accept", ""):
        return _page("problem", status, message=str(error))
    more = {"changes": error.changes, "onTop": error.on_top} if isinstance(error, Conflict) else {}
    return JSONResponse({"message": str(error), **more}, status)
