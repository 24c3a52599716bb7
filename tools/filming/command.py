"""The command line that the filming scripts share."""

import argparse
from collections.abc import Callable, Mapping
from pathlib import Path


def film_from_command_line(scenes: Mapping[str, Callable[[Path], None]], default_folder: Path) -> None:
    """Film the scenes that are named on the command line, or else all, as `<name>.mp4`."""
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", metavar="scene", help=f"any of: {', '.join(scenes)}")
    parser.add_argument("--to", type=Path, default=default_folder, help="the folder for the videos")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in scenes]:
        parser.error(f"no scene is called {unknown[0]}; there are: {', '.join(scenes)}")
    for name in arguments.names or scenes:
        video = arguments.to / f"{name}.mp4"
        scenes[name](video)
        print(f"{video}: {video.stat().st_size // 1000} KB", flush=True)
