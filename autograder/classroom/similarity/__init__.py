"""Find submissions that are more alike than chance explains."""

from autograder.classroom.similarity.fingerprints import Fingerprint, fingerprint
from autograder.classroom.similarity.leads import Lead, find_leads

__all__ = ["Fingerprint", "Lead", "find_leads", "fingerprint"]
