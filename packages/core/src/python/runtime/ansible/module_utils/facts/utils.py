def get_file_content(path, default=None, strip=True):
    """`default` stands for a file that is empty, absent or unreadable."""
    try:
        with open(path) as stream:
            text = stream.read()
    except (OSError, ValueError):
        return default
    return (text.strip() if strip else text) or default


def get_file_lines(path, strip=True, line_sep=None):
    text = get_file_content(path, '', strip)
    if not text or line_sep is None:
        return text.splitlines()
    return (text.rstrip(line_sep) if len(line_sep) == 1 else text).split(line_sep)
