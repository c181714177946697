"""The window of a ruleset that lists controls in `panel`: the board, a panel and a menu bar."""
