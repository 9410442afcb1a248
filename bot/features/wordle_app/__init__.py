"""Reading the results that Discord's own Wordle app posts, for groups who play there and paste no shares."""
