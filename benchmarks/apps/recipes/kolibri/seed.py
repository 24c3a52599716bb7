"""Run in Kolibri's own shell: a few classes with learners."""

from kolibri.core.auth.models import Classroom, Facility, FacilityUser

school = Facility.objects.get()
classes = [Classroom.objects.create(name=name, parent=school) for name in ("Biology", "Geometry", "Reading")]
for number, name in enumerate(("Amber", "Birch", "Cedar", "Daisy", "Elm", "Fern")):
    learner = FacilityUser.objects.create(username=name.lower(), full_name=f"{name} Sample", facility=school)
    classes[number % len(classes)].add_member(learner)
