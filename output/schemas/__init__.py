"""Every table's columns, each with the description that the dataset card shows."""
