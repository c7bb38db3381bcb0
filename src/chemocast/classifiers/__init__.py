"""One classifier for each drug, all drugs at once.

Each takes training features, training classes (samples by drugs: 0 to 2, or -1 where not measured) and new
features, and returns the new samples' classes. A drug learns only from the samples measured for it.
"""
