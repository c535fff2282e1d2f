#!/usr/bin/env python
"""Django's command line, for developers. Operators use the `critlab` command."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "calculator.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("CRITLAB_DEBUG", "1")
    execute_from_command_line(sys.argv)
