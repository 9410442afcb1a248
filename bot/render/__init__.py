"""Turning the services' results into text and charts, which Discord and the command line both show."""
