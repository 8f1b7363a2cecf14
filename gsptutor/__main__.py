"""Lets ``python -m gsptutor`` stand for the ``gsptutor`` command."""

from gsptutor.cli import main

if __name__ == "__main__":
    main()
