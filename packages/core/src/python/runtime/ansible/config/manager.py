from understudy.options import ensure_type
