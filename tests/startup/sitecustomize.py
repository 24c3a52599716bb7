"""`scripts/test` has each Python load this. The tests start hundreds, which spent a fifth of their time collecting garbage."""

import atexit
import gc

gc.set_threshold(100_000)
atexit.register(gc.freeze)
