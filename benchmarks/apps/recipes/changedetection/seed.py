"""Watches of invented pages, in three groups, each with two snapshots."""

from changedetectionio import __version__
from changedetectionio.store import ChangeDetectionStore

MARCH_2024, DAY = 1709283600, 86400
PAGES = {
    "Prices": ("Garden chairs", "Train tickets", "Winter tyres"),
    "News": ("Town council", "Library events"),
    "Jobs": ("Bakery vacancies", "Museum vacancies"),
}

store = ChangeDetectionStore("state", include_default_watches=False, version_tag=__version__)
settings = store.data["settings"]["application"]
settings["all_paused"] = True
# Without the socket, every change is a request.
settings["ui"].update(socket_io_enabled=False, open_diff_in_new_tab=False, favicons_enabled=False)
for n, (group, title) in enumerate((name, each) for name in PAGES for each in PAGES[name]):
    url, checked = f"https://example.org/{title.lower().replace(' ', '-')}", MARCH_2024 + (n + 1) * DAY
    watch = store.data["watching"][store.add_watch(url, tag=group, extras={"title": title})]
    for age, entries in enumerate(("Four", "Five")):
        watch.save_history_blob(f"{title}\n{entries} entries", checked + (age - 1) * DAY, f"snapshot{age}")
    watch.update(date_created=MARCH_2024, last_checked=checked, last_viewed=checked * (n % 2))
    watch.commit()
store.commit()
