"""All that the shop remembers. It lives in memory, so a reset is instant."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from demo.catalog import Product

EMAIL = "demo@example.com"
PASSWORD = "sample-password"
FIRST_NAME = "Sam"
FIRST_ORDER_NUMBER = 1001

Cart = Counter[Product]


@dataclass
class Visitor:
    signed_in: bool = False
    cart: Cart = field(default_factory=Counter)
    notice: str = ""  # shown once, on the next page
    last_order: "Order | None" = None


@dataclass(frozen=True)
class Delivery:
    name: str
    street: str
    city: str
    country: str
    gift_wrap: bool


@dataclass(frozen=True)
class Order:
    number: int
    cart: Cart
    delivery: Delivery


@dataclass
class Store:
    visitors: defaultdict[str, Visitor] = field(default_factory=lambda: defaultdict(Visitor))
    orders: list[Order] = field(default_factory=list)

    def place_order(self, visitor: Visitor, delivery: Delivery) -> None:
        visitor.last_order = Order(FIRST_ORDER_NUMBER + len(self.orders), visitor.cart, delivery)
        visitor.cart = Counter()
        self.orders.append(visitor.last_order)

    def reset(self) -> None:
        self.visitors.clear()
        self.orders.clear()


def total_cents(cart: Cart) -> int:
    return sum(product.cents * quantity for product, quantity in cart.items())
