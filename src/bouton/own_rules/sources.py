"""The text of each file of rules as it was run, which the disk may not give again."""

# By the name that its code bears. That may be a relative path, and the file in any encoding.
SOURCES: dict[str, str | bytes] = {}
