"""Reading a member's time from a screenshot of the NYT's finish dialog or leaderboard."""
