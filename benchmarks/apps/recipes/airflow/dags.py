"""Pipelines of three empty tasks, with no schedule."""

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, chain

for n, name in enumerate(("invoices", "orders", "payroll", "returns", "stock")):
    tag = ("finance", "sales", "office")[n % 3]
    with DAG(f"load_{name}", description=f"Loads the {name}", tags=[tag]):
        chain(*(EmptyOperator(task_id=task) for task in ("fetch", "clean", "store")))
