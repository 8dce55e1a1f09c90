"""What every kernel stands on: the decorators, memory, bit tricks, queues and tables."""
