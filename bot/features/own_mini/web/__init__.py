"""The front end for solving the bot's own Mini in a browser: a page, and the requests that its script makes."""
