"""Users that send nothing: they have no client, whatever the host. The figures are made up."""

from locust import User, constant, events, task
from locust.runners import LocalRunner
from locust.stats import StatsEntry

MOST_USERS = 200
REQUESTS = [  # with the count, the milliseconds and the failure
    ("GET", "/plants", 40, 35, None),
    ("GET", "/plants/fern", 25, 48, None),
    ("GET", "/search", 18, 120, None),
    ("GET", "/search", 2, 900, "The index is stale"),
    ("POST", "/basket", 12, 64, None),
    ("POST", "/checkout", 6, 210, None),
    ("POST", "/checkout", 3, 450, "The card was declined"),
]

# None of these may depend on the clock.
StatsEntry.current_rps = StatsEntry.total_rps = property(lambda entry: entry.num_requests / 10)
StatsEntry.current_fail_per_sec = StatsEntry.total_fail_per_sec = property(
    lambda entry: entry.num_failures / 10
)
start = LocalRunner.start
LocalRunner.start = lambda runner, users, _rate: start(runner, min(users, MOST_USERS), MOST_USERS)


@events.init_command_line_parser.add_listener
def add_options(parser):
    parser.add_argument("--campaign", default="Spring sale", help="Shown in the report")
    parser.add_argument("--region", choices=["North", "South", "Islands"], default="North")
    parser.add_argument("--with-coupons", action="store_true", default=False)


@events.test_start.add_listener
def make_up_figures(environment, **_):
    for method, path, count, milliseconds, failure in REQUESTS:
        for number in range(count):
            environment.stats.log_request(method, path, milliseconds + number, 100 * len(path))
            if failure:
                environment.stats.log_error(method, path, failure)


class Idle(User):
    abstract = True
    wait_time = constant(3600)


class Visitor(Idle):
    weight = 3

    @task(3)
    def browse(self):
        pass

    @task
    def search(self):
        pass


class Buyer(Idle):
    @task(2)
    def fill_basket(self):
        pass

    @task
    def pay(self):
        pass
