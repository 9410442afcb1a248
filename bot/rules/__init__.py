"""The league's rules, as pure functions: nothing here touches the database, the clock or Discord."""
