"""One module a format: text in, values out. `registry` lists them, and says how to add one."""
