"""Static files and the scripts' translations, at addresses that change with their content.

They are read and compressed as a web process starts, so no stack needs a `collectstatic` step.
"""
