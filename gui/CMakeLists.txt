# The window is added with its first sources.
