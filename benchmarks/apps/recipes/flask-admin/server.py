"""Serves a small stock list with Flask-Admin, or with `seed` fills its database."""

import os
import sys
from datetime import date, timedelta

from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_sqlalchemy import SQLAlchemy

SIZES = ("Small", "Medium", "Large")
PRODUCTS = ["Kettle", "Lamp", "Blanket", "Teapot", "Basket", "Mirror", "Stool", "Candle"]
SUPPLIERS = {"Acme": "Leeds", "Example Goods": "Lyon", "Sample Works": "Porto", "Demo Trading": "Graz"}

app = Flask(__name__)
app.config.update(SECRET_KEY="sample", SQLALCHEMY_DATABASE_URI=f"sqlite:///{os.environ['STATE']}/stock.db")
db = SQLAlchemy(app)
tagged = db.Table(
    "tagged",
    db.Column("product_id", db.ForeignKey("product.id")),
    db.Column("tag_id", db.ForeignKey("tag.id")),
)


class Named(db.Model):
    __abstract__ = True
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String(80), nullable=False)

    def __str__(self):
        return self.name


class Tag(Named):
    pass


class Supplier(Named):
    city = db.Column(db.String(80))
    active = db.Column(db.Boolean, default=True)


class Product(Named):
    size = db.Column(db.Enum(*SIZES))
    stock = db.Column(db.Integer)
    added = db.Column(db.Date)
    on_sale = db.Column(db.Boolean)
    notes = db.Column(db.Text)
    supplier_id = db.Column(db.ForeignKey("supplier.id"))
    supplier = db.relationship(Supplier, backref="products")
    tags = db.relationship(Tag, secondary=tagged, backref="products")


class View(ModelView):
    can_view_details = True
    column_searchable_list = ("name",)
    page_size = 10


class ProductView(View):
    column_list = ("name", "supplier", "size", "stock", "added", "on_sale")
    column_filters = ("name", "size", "stock", "on_sale")
    form_columns = (*column_list, "tags", "notes")


class SupplierView(View):
    column_filters = ("city", "active")
    column_editable_list = ("city",)
    form_columns = ("name", "city", "active")


class TagView(View):
    create_modal = edit_modal = True
    form_columns = ("name",)


def seed():
    db.create_all()
    tags = [Tag(name=name) for name in ("Bestseller", "Fragile", "Gift", "Handmade", "Outdoor")]
    suppliers = [Supplier(name=name, city=city, active=city != "Graz") for name, city in SUPPLIERS.items()]
    db.session.add_all([*tags, *suppliers])
    for n, name in enumerate(f"{colour} {name}" for name in PRODUCTS for colour in ("Blue", "Green")):
        db.session.add(
            Product(
                name=name,
                size=SIZES[n % 3],
                stock=n * 17 % 60,
                added=date(2024, 3, 1) + timedelta(days=4 * n),
                on_sale=n % 5 == 0,
                supplier=suppliers[n % 4],
                tags=[tags[n % 5]],
            )
        )
    db.session.commit()


Admin(app, name="Sample stock").add_views(
    ProductView(Product, db), SupplierView(Supplier, db), TagView(Tag, db)
)
if sys.argv[1:] == ["seed"]:
    with app.app_context():
        seed()
else:
    app.run("127.0.0.1", int(os.environ["PORT"]))
