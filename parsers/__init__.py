"""Bytes to documents, and edits back to bytes."""
