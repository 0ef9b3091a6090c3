import math


def solved_by_hand(w, b, threshold=0.5):
    if not w:
        raise ValueError("a flat curve has no boundary")
    return -(math.log(1 / threshold - 1) + b) / w
