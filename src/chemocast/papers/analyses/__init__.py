"""The computations of the papers that are not cross-validations. Each returns named tables."""
