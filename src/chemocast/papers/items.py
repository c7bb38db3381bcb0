ANALYSES = {}
CLAIM_INPUTS = ()
PAPER_ITEMS = ()


def check_datasets(x):
    pass
