"""The app without its workers, so that nothing is fetched."""

import os

from changedetectionio import main, worker_pool  # noqa: F401

os.environ["FETCH_WORKERS"] = "0"  # only now, since the pool cannot be imported with none
main()
