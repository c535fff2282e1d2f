"""What turns a checkout into an installable package. Not shipped in the wheel."""
