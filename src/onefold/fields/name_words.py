"""Patterns for the words of a name that are neither given nor family names."""

GENERATION = "(?:jr|sr|ii|iii|iv)"
PARTICLE = "(?:van|von|der|den|ter|de|del|della|di|da|dos|das|du|la|le|los|al|el|mc|mac|st|фон|ван|де)"
VIETNAMESE_FAMILY = "(?:nguyen|tran|le|pham|hoang|huynh|phan|vu|vo|dang|bui|do|ngo|duong|ly|dinh|truong)"
"""Before these, Van is a middle name and no particle."""
