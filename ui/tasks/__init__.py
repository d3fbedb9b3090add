"""The window's side of a `Task`: waiting for one, or following one while the user works on."""
