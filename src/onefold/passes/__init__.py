"""Multi-pass matching, as in Talend's tMatchGroup."""
