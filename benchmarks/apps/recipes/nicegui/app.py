"""A task board. Its state is in memory, so each start is clean."""

import os
from itertools import count, product

from nicegui import ui

OWNERS = ["Ada Sample", "Bruno Sample", "Carla Sample", "Dmitri Sample"]
STAGES = ["Planned", "Started", "Finished"]
TITLES = product(["Paint", "Measure", "Clean"], ["kitchen", "garage", "attic", "porch"])
BLANK = {"title": "", "owner": OWNERS[0], "stage": STAGES[0], "hours": 1, "urgent": False}

ids = count(100)
tasks = {
    n: BLANK | {"id": n, "title": f"{verb} the {room}", "owner": OWNERS[n % 4], "stage": STAGES[n % 3]}
    for n, (verb, room) in enumerate(TITLES, 1)
}
settings = {"name": "Sample Tasks", "days": ["Monday"], "hours": 30, "digest": "Weekly", "remind": True}


def board():
    def show():
        table.rows = [task for task in tasks.values() if stage.value in (None, task["stage"])]
        table.selected = []

    def edit(task):
        draft.update(BLANK | {"id": None} | task)
        dialog.open()

    def save():
        if title.validate():
            key = draft["id"] or next(ids)
            tasks[key] = draft | {"id": key}
            dialog.close()
            show()
            ui.notify(f"Saved {draft['title']}")

    def delete():
        for task in table.selected:
            tasks.pop(task["id"], None)
        ui.notify(f"Deleted {len(table.selected)} of the tasks")
        show()

    draft = dict(BLANK)
    with ui.dialog() as dialog, ui.card().classes("w-96 items-stretch"):
        ui.label("Task details").classes("text-h6")
        title = ui.input("Title", validation={"A title is needed": bool}).bind_value(draft, "title")
        ui.select(OWNERS, label="Owner", with_input=True).bind_value(draft, "owner")
        ui.number("Hours", min=0).bind_value(draft, "hours")
        ui.radio(STAGES).props("inline").bind_value(draft, "stage")
        ui.checkbox("Urgent").bind_value(draft, "urgent")
        with ui.row():
            ui.button("Save", on_click=save)
            ui.button("Cancel", on_click=dialog.close).props("flat")

    with ui.row().classes("items-center"):
        search = ui.input("Search").props("clearable")
        stage = ui.select(STAGES, label="Stage", clearable=True, on_change=show).classes("w-40")
        ui.button("New task", icon="add", on_click=lambda: edit({}))
        remove = ui.button("Delete selected", color="negative", on_click=delete)
    columns = [
        {"name": key, "field": key, "label": key.title(), "sortable": True, "align": "left"} for key in BLANK
    ]
    table = ui.table(rows=[], columns=[*columns, {"name": "edit"}], selection="multiple", pagination=7)
    table.classes("w-full").bind_filter_from(search, "value")
    table.add_slot(
        "body-cell-edit",
        """<q-td><q-btn flat dense label="Edit" @click="$parent.$emit('edit', props.row)" /></q-td>""",
    )
    table.on("edit", lambda event: edit(event.args))
    remove.bind_enabled_from(table, "selected", bool)
    show()


def preferences():
    def save():
        settings.update(draft)
        ui.notify("Saved the settings")

    draft = dict(settings)
    with ui.column().classes("w-96 items-stretch"):
        ui.input("Board name").bind_value(draft, "name")
        days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
        ui.select(days, label="Working days", multiple=True).props("use-chips").bind_value(draft, "days")
        ui.label().bind_text_from(draft, "hours", "Hours a week: {}".format)
        ui.slider(min=0, max=40, step=5).bind_value(draft, "hours")
        with ui.expansion("Notifications"):
            ui.toggle(["Daily", "Weekly", "Never"]).bind_value(draft, "digest")
            ui.switch("Send reminders").bind_value(draft, "remind")
        ui.button("Save settings", on_click=save)


@ui.page("/")
def index():
    with ui.header().classes("items-center py-0"):
        ui.label().classes("text-h6").bind_text_from(settings, "name")
        with ui.tabs() as tabs:
            ui.tab("Tasks")
            ui.tab("Settings")
    with ui.tab_panels(tabs, value="Tasks").classes("w-full"):
        with ui.tab_panel("Tasks"):
            board()
        with ui.tab_panel("Settings"):
            preferences()


ui.run(host="127.0.0.1", port=int(os.environ["PORT"]), title="Sample Tasks", reload=False, show=False)
