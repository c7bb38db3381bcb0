# The two R peers of `make benchmark`. Nothing else uses R.
channels: [conda-forge]
dependencies: [r-ranger, r-randomforestsrc]
