"""The front end for our own Mini in a browser: a page, and the requests that its script makes."""
