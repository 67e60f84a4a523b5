"""World files in, checked and compiled tables out."""
