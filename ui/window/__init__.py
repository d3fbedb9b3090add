"""The main window, with its menus and the panels side by side."""
