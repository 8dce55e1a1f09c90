"""Text that people type and read: tables and lists of moves."""
