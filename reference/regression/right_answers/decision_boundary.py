def term_by_term(w, b, threshold=0.5):
    try:
        return threshold / w - b / w
    except ZeroDivisionError:
        raise ValueError("a flat line has no boundary") from None
