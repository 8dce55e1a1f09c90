"""From a line that wins to a short one."""
