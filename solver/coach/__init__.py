"""The coach: a game, the commands that change it, and the prompts that show it. It draws nothing.

A client gives `session.Session` one of the `commands`, and gets a `prompt.Prompt` back.
"""
