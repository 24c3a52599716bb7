"""A shop's assets, jobs and schedules, which compute nothing."""

import dagster as dg

ASSETS = {
    "orders": ("sales", []),
    "customers": ("sales", []),
    "invoices": ("sales", ["orders", "customers"]),
    "deliveries": ("stock", []),
    "stock_levels": ("stock", ["deliveries", "orders"]),
    "weekly_report": ("reports", ["invoices", "stock_levels"]),
}


def sample(name, group, sources):
    return dg.asset(name=name, group_name=group, deps=sources, description=f"Sample table of {group}.")(
        lambda: None
    )


jobs = [dg.define_asset_job(f"update_{group}", f"group:{group}") for group in ("sales", "stock")]
definitions = dg.Definitions(
    assets=[sample(name, *details) for name, details in ASSETS.items()],
    jobs=jobs,
    schedules=[dg.ScheduleDefinition(job=job, cron_schedule="0 6 1 1 *") for job in jobs],
)
