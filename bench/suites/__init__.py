"""Each module has `rows()`, which measures one area and yields lines of the table."""
