"""Small studies with made-up objectives."""

import sqlite3

import optuna

NAMES = ["bread", "coffee", "garden", "kite", "paint", "sailboat", "soup", "windmill"]


def objective(trial):
    size = trial.suggest_float("size", 0, 10, step=0.5)
    rounds = trial.suggest_int("rounds", 1, 8)
    trial.set_user_attr("batch", trial.number // 4)
    return (size - 4) ** 2 + rounds + len(trial.suggest_categorical("method", ["slow", "steady", "hurried"]))


for seed, name in enumerate(NAMES):
    optuna.create_study(
        storage="sqlite:///state/studies.db",
        study_name=f"sample-{name}",
        direction="maximize" if seed % 2 else "minimize",
        sampler=optuna.samplers.RandomSampler(seed),
    ).optimize(objective, n_trials=10)

# Optuna takes these from the clock.
with sqlite3.connect("state/studies.db") as database:
    database.execute(
        "UPDATE trials SET datetime_start = datetime('2024-03-01', trial_id || ' minutes'),"
        " datetime_complete = datetime('2024-03-01', trial_id || ' minutes', '40 seconds')"
    )
