from understudy.channel import ask


def parse_kv(args, check_raw=False) -> dict:
    return ask('parse_arguments', args or '', check_raw)
