"""What a command is given: options, arguments, batches and typed questions."""
