from metrics import precision


def with_a_loop(y, pred):
    found = [guess for label, guess in zip(y, pred, strict=True) if label == 1]
    return sum(found) / max(len(found), 1)


def as_precision_with_the_roles_swapped(y, pred):
    return precision(pred, y)
