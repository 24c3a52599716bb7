"""The shop's pages and forms."""

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from demo import catalog
from demo.store import EMAIL, FIRST_NAME, PASSWORD, Delivery, Store, Visitor, total_cents

COUNTRIES = ("Canada", "Germany", "Ireland", "Japan", "United States")
REQUIRED_FOR_DELIVERY = ("name", "street", "city", "country")

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, undefined=StrictUndefined
)
_templates.filters.update(money=lambda cents: f"${cents / 100:.2f}", total_cents=total_cents)
_templates.globals.update(countries=COUNTRIES, first_name=FIRST_NAME)


@dataclass(frozen=True)
class Request:
    store: Store
    visitor: Visitor
    fields: dict[str, str]  # the query of a GET, the form of a POST


@dataclass(frozen=True)
class Response:
    status: HTTPStatus
    body: str = ""
    content_type: str = "text/html"
    location: str = ""


def respond(method: str, path: str, request: Request) -> Response:
    if method == "GET" and (product := catalog.PRODUCTS.get(path.removeprefix("/products/"))):
        return _render(request, "product.html", product=product)
    return _ROUTES.get((method, path), _not_found)(request)


def _products(request: Request) -> Response:
    return _render(request, "products.html", products=catalog.search(request.fields.get("q", "")))


def _sign_in_form(request: Request) -> Response:
    return _render(request, "sign-in.html")


def _sign_in(request: Request) -> Response:
    if (request.fields.get("email"), request.fields.get("password")) != (EMAIL, PASSWORD):
        return _render(request, "sign-in.html", error="That email and password don't match.")
    request.visitor.signed_in = True
    return _redirect(request, "/", f"Welcome back, {FIRST_NAME}.")


def _sign_out(request: Request) -> Response:
    request.visitor.signed_in = False
    return _redirect(request, "/", "You are signed out.")


def _cart(request: Request) -> Response:
    return _render(request, "cart.html")


def _add_to_cart(request: Request) -> Response:
    if not (product := catalog.PRODUCTS.get(request.fields.get("product", ""))):
        return _not_found(request)
    request.visitor.cart[product] += 1
    return _redirect(request, "/cart", f"{product.name} was added to your cart.")


def _remove_from_cart(request: Request) -> Response:
    if not (product := catalog.PRODUCTS.get(request.fields.get("product", ""))):
        return _not_found(request)
    request.visitor.cart.pop(product, None)
    return _redirect(request, "/cart", f"{product.name} was removed.")


def _checkout_form(request: Request) -> Response:
    return _render(request, "checkout.html") if request.visitor.cart else _redirect(request, "/cart")


def _place_order(request: Request) -> Response:
    if not request.visitor.cart:
        return _redirect(request, "/cart")
    address = {key: request.fields.get(key, "").strip() for key in REQUIRED_FOR_DELIVERY}
    if missing := [key for key, value in address.items() if not value]:
        return _render(request, "checkout.html", error=f"Please give your {', '.join(missing)}.")
    request.store.place_order(request.visitor, Delivery(**address, gift_wrap="gift_wrap" in request.fields))
    return _redirect(request, "/thank-you")


def _thank_you(request: Request) -> Response:
    order = request.visitor.last_order
    return _render(request, "thank-you.html", order=order) if order else _redirect(request, "/")


def _not_found(request: Request) -> Response:
    return _render(request, "not-found.html", status=HTTPStatus.NOT_FOUND)


def _render(
    request: Request, template: str, status: HTTPStatus = HTTPStatus.OK, error: str = "", **values: object
) -> Response:
    notice, request.visitor.notice = request.visitor.notice, ""
    html = _templates.get_template(template).render(
        visitor=request.visitor, fields=request.fields, notice=notice, error=error, **values
    )
    return Response(status, html)


def _redirect(request: Request, path: str, notice: str = "") -> Response:
    request.visitor.notice = notice
    return Response(HTTPStatus.SEE_OTHER, location=path)


_ROUTES: dict[tuple[str, str], Callable[[Request], Response]] = {
    ("GET", "/"): _products,
    ("GET", "/search"): _products,
    ("GET", "/sign-in"): _sign_in_form,
    ("POST", "/sign-in"): _sign_in,
    ("POST", "/sign-out"): _sign_out,
    ("GET", "/cart"): _cart,
    ("POST", "/cart/add"): _add_to_cart,
    ("POST", "/cart/remove"): _remove_from_cart,
    ("GET", "/checkout"): _checkout_form,
    ("POST", "/checkout"): _place_order,
    ("GET", "/thank-you"): _thank_you,
}
