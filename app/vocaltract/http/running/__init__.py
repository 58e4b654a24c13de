"""What the service does around a request: queueing, batching, logging and starting."""
