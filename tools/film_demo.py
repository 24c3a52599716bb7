"""Films the demo shop into `recordings/`: `python -m tools.film_demo [scene ...]`."""

from pathlib import Path

from playwright.sync_api import expect

import demo
from demo.store import Delivery
from tools.filming import film
from tools.filming.command import film_from_command_line


def sign_in(video: Path) -> None:
    with demo.serve() as shop, film(shop.url, video) as actor:
        page = actor.page
        actor.wait(0.5)
        actor.click(page.get_by_role("link", name="Sign in"))
        actor.fill(page.get_by_label("Email"), demo.EMAIL)
        actor.fill(page.get_by_label("Password"), demo.PASSWORD)
        actor.click(page.get_by_role("button", name="Continue"))
        expect(page.get_by_role("status")).to_have_text("Welcome back, Sam.")


def search_and_add_to_cart(video: Path) -> None:
    with demo.serve() as shop, film(shop.url, video) as actor:
        page = actor.page
        actor.wait(0.7)
        actor.fill(page.get_by_placeholder("Search products"), "mug")
        actor.press("Enter")
        actor.wait(0.9)
        actor.click(page.get_by_role("link", name="Enamel camp mug"))
        actor.wait(0.9)
        actor.click(page.get_by_role("button", name="Add to cart"))
        expect(page.get_by_role("status")).to_have_text("Enamel camp mug was added to your cart.")
        actor.wait(0.5)


def checkout(video: Path) -> None:
    delivery = Delivery("Sam Sample", "12 Example Road", "Galway", "Ireland", gift_wrap=True)
    with demo.serve() as shop, film(f"{shop.url}/products/stoneware-teapot", video) as actor:
        page = actor.page
        actor.click(page.get_by_role("button", name="Add to cart"))
        actor.click(page.get_by_role("link", name="Go to checkout"))
        actor.fill(page.get_by_label("Full name"), delivery.name)
        actor.tab_and_type(delivery.street)
        actor.tab_and_type(delivery.city)
        actor.choose(page.get_by_label("Country"), delivery.country)
        actor.click(page.get_by_label("Wrap it as a gift"))
        actor.click(page.get_by_role("button", name="Place order"))
        expect(page.get_by_role("status")).to_have_text("Your order has been placed.")
        assert [order.delivery for order in shop.store.orders] == [delivery]


SCENES = {"sign-in": sign_in, "search-and-add-to-cart": search_and_add_to_cart, "checkout": checkout}

if __name__ == "__main__":
    film_from_command_line(SCENES, Path(__file__).parents[1] / "recordings")
