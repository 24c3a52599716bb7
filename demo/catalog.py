"""What the shop sells."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Product:
    name: str
    cents: int
    drawing: str  # a symbol in static/drawings.svg
    colour: str
    description: str

    @property
    def slug(self) -> str:
        return self.name.lower().replace(" ", "-")


PRODUCTS = {
    product.slug: product
    for product in (
        Product("Stoneware teapot", 4200, "teapot", "#4d7c6a", "Holds four cups and pours without a drip."),
        Product("Enamel camp mug", 1400, "mug", "#3f6c9b", "Light, tough and happy on an open fire."),
        Product("Beeswax candle", 1100, "candle", "#c98f24", "Burns for thirty hours with a hint of honey."),
        Product(
            "Terracotta planter", 1900, "planter", "#b9603f", "Unglazed clay that lets the roots breathe."
        ),
        Product("Canvas tote", 2400, "tote", "#8a7656", "Heavy cotton, with room for a week of vegetables."),
        Product("Speckled mug", 1600, "mug", "#a5586b", "Thrown on the wheel, so no two are alike."),
        Product("Reading lamp", 5800, "lamp", "#56607a", "A warm light for the last chapter."),
        Product("Linen notebook", 1200, "notebook", "#6d7f45", "Lies flat, with 160 dotted pages."),
    )
}


def search(query: str) -> list[Product]:
    words = query.lower().split()
    return [product for product in PRODUCTS.values() if all(word in product.name.lower() for word in words)]
