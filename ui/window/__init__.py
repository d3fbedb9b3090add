"""The main window: its menus, opening and saving, and the panels side by side."""
