"""Runs in Django's shell."""

import os

from django.contrib.auth.models import User
from wiki.models import URLPath

User.objects.create_superuser("admin", "admin@example.org", os.environ["PASSWORD"])
root = URLPath.create_root(title="Sample Kitchen", content="Recipes: [bread](/bread/) and [soup](/soup/).")
URLPath.create_urlpath(root, "bread", title="Bread", content="Flour and water.\n\nLet it rise overnight.")
URLPath.create_urlpath(root, "soup", title="Soup", content="Whatever the garden gives.")
URLPath.create_urlpath(root, "pickles", title="Pickles", content="Ready after three weeks.")
