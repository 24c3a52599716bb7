"""Why a case failed, and what might mend it. Needs no video."""
