def running_mean(values):
    result = 0.0
    for count, value in enumerate(values, start=1):
        result += (value - result) / count
    return result
