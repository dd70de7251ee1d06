"""Tying a report to its sources: recognition, matching, insertion and references."""

STYLES = ("links", "footnotes", "deepsearch")
CITES = ("supported", "likely")
