def as_a_mean(y, pred):
    return y[pred == 1].mean() if pred.any() else 0


def with_a_harmless_epsilon(y, pred):
    return (y * pred).sum() / (pred.sum() + 1e-12)
