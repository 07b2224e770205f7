"""How wide should the auto-aim cone be, for a player whose aim is off by about 4 degrees?"""

import numpy as np
import pandas as pd

import tickproof as tp

level = tp.Level(box=[{"min": [380, -40, 0], "max": [388, 40, 44]}])
targets = pd.DataFrame({"name": ["imp", "barrel"], "x": [420, 300], "y": [0, 60], "z": 28})
yaws = np.random.default_rng(1).normal(0, 4, size=10_000)
shots = pd.DataFrame({"x": 0, "y": 0, "z": 48, "yaw": yaws, "pitch": 0, "intended": "imp"})

study = tp.autoaim.sweep(level, targets, shots, width=[2, 6, 10, 14, 20, 30])
rates = study[["lock_rate", "hit_rate", "rescue_rate", "harm_rate", "steal_rate"]]
print(rates.squeeze(drop=True).to_dataframe().round(3))
