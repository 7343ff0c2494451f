def deprecate_value(value, msg, **when):
    """Understudy keeps no marks on values, so whoever uses this one is not warned."""
    return value
