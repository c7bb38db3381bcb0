import numpy as np


def one_drug_at_a_time(classifier, train, classes, new):
    columns = []
    for drug in classes.T:
        x, y = train[drug >= 0], drug[drug >= 0]
        columns.append(classifier.fit(x, y).predict(new) if len(set(y)) > 1 else np.full(len(new), y[0]))
    return np.column_stack(columns)
