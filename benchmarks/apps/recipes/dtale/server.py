"""D-Tale on a small table of invented orders."""

import os
import random

import numpy as np
import pandas as pd
from dtale import global_state
from dtale.app import build_app
from dtale.views import startup

PRODUCTS = ("Kettle", "Lantern", "Blanket", "Teapot", "Basket")
REGIONS = ("North", "South", "East")
ORDERS = [
    {"product": PRODUCTS[n % 5], "region": REGIONS[n % 3], "units": n * 7 % 11 + 1, "price": 4.5 + n * 3 % 17}
    for n in range(12)
]

random.seed(0)  # for columns of random values
np.random.seed(0)
app = build_app(reaper_on=False)
global_state.set_app_settings({"hide_shutdown": True, "pin_menu": True})
startup(data=pd.DataFrame(ORDERS), data_id="1")
app.run(host="127.0.0.1", port=int(os.environ["PORT"]))
