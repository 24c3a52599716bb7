"""Finished runs in two experiments, with tags. Also keeps the page from reaching other sites."""

import re
import sqlite3
from pathlib import Path

import aim_ui
from aim import Repo, Run
from aim.sdk.index_manager import RepoIndexManager

RUNS = {"Apples": "baseline", "Pears": "candidate", "Plums": "baseline", "Cherries": "reviewed"}
# An invitation and a progress bar come and go on timers, and the calendar ends today.
# The sidebar's links have no box of their own for the walker to find.
HEAD = """<head><meta http-equiv="Content-Security-Policy" content="connect-src 'self'">
<script>localStorage.communityPopupSeen = "true"</script>
<style>.ProgressBar, .CalendarHeatmap { display: none !important } .Sidebar a { display: block }</style>"""
MARCH_2024 = 1709251200

page = Path(aim_ui.__file__).with_name("build") / "index-template.html"
html = re.sub(r'<script src="https:.*?</script>|<link [^>]*"https:.*?>', "", page.read_text())
page.unlink()  # it may be a link into uv's cache
page.write_text(html.replace("https://cdn.segment.com", "").replace("<head>", HEAD))

repo = Repo("state", init=True)
for n, (name, tag) in enumerate(RUNS.items()):
    run = Run(
        repo=repo,
        experiment=("Harvest forecast", "Price forecast")[n % 2],
        system_tracking_interval=None,
        capture_terminal_logs=False,
    )
    run.name = name
    run["settings"] = {"rate": (n + 1) / 100, "layers": n + 2}
    run.add_tag(tag)
    for step in range(10):
        run.track(round((n + 2) / (step + 1), 2), name="loss", step=step)
    tree = run.meta_run_tree
    run.close()
    tree["end_time"] = MARCH_2024 + (n + 1) * 3600 + (n + 5) * 60
    RepoIndexManager.get_index_manager(repo).index(run.hash)

# Aim takes these from the clock.
with sqlite3.connect("state/.aim/run_metadata.sqlite") as database:
    for table in ("run", "experiment", "tag"):
        database.execute(f"UPDATE {table} SET created_at = datetime('2024-03-01', id || ' hours')")
