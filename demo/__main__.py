"""`python -m demo` serves the shop, to look at or to record."""

import argparse
import time
from contextlib import suppress

from demo import EMAIL, PASSWORD, serve


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m demo", description="Serve the sample shop.")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
    port = parser.parse_args().port
    try:
        with serve(port) as shop, suppress(KeyboardInterrupt):
            print(f"The shop is at {shop.url}. Sign in as {EMAIL} with {PASSWORD}.", flush=True)
            while True:
                time.sleep(3600)
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Can't serve on port {port}: {error}. Choose another with --port.\n")


if __name__ == "__main__":
    main()
