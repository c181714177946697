"""Plain data, with one file for each subject. Components hold all state; systems keep none.

A few components are defined elsewhere, such as Rules, Goal and Handling in game/rules/.
"""
