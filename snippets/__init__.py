"""Short, tested implementations to read, paste and run: one idea a module."""
