import logging
import re


class NameTheHostsVariable(logging.Filter):
    """For an unknown host, Django prints a traceback and names a setting that operators lack."""

    def filter(self, record: logging.LogRecord) -> bool:
        text = re.sub(r"\bALLOWED_HOSTS", "SCALA40_ALLOWED_HOSTS", record.getMessage())
        record.msg, record.args, record.exc_info = text, (), None
        return True
