from django.db import models


class Ticket(models.Model):
    subject = models.CharField(max_length=80, unique=True)
    reporter = models.EmailField()
    urgent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.subject
