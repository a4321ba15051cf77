"""Keeping the addresses that are secrets out of the log."""

import logging
import re

SECRET_PATH = re.compile(r"/(join|demo|sheets|tiles)/[^/\s'\"]+")


class Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET_PATH.sub(r"/\1/…", super().format(record))
