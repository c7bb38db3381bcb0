# The two R peers of `make benchmark`. Nothing else uses R.
channels: [conda-forge, nodefaults]
dependencies: [r-ranger, r-randomforestsrc]
