"""What `tsqa eval` and `tsqa train` do and print for each kind of labelled set."""
