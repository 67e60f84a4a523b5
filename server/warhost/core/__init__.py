"""What every tier stands on: compiled kernels, schema building blocks and errors."""
