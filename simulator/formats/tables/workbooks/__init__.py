"""The sheets of xlsx, xls and ods files."""
