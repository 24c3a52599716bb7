"""What can go wrong through no fault of the plugin. Each message is complete, and is shown as it is."""


class AutotestaiError(Exception):
    """Reported to the user as its message alone, never as a traceback."""


class UnreadableVideo(AutotestaiError):
    """The file is no video, or shows nothing that a test could do."""


class BrokenSidecar(AutotestaiError):
    """The file at a sidecar's name can't be understood, or is somebody else's."""


class SidecarNotSaved(AutotestaiError):
    """Writing failed, or would have undone a person's edit. The file is as it was."""


class CaseNotRunnable(AutotestaiError):
    """Something that the case needs is missing, so the app was not touched."""


class StepFailed(AutotestaiError):
    """The live app did not allow an action, or did not meet an expectation."""


class KnownBug(AutotestaiError):
    """The case failed at the very expectation that is marked as a bug."""


class RehearsalStopped(AutotestaiError):
    """The live app and the video parted ways, or the video leaves a doubt that the app can't settle."""


class Refused(AutotestaiError):
    """A command or an edit can't be carried out. Nothing was changed."""


class OcrUnavailable(AutotestaiError):
    """The chosen OCR engine, or one of its languages, is not installed or does not run."""


class VisionFailed(AutotestaiError):
    """The vision model gave no usable answer."""


class VisionWarning(UserWarning):
    """The vision model gave no usable answer, and drafts were made without it."""
