"""Reading C++ without a compiler: it is cut into declarations, and each is parsed on demand."""
