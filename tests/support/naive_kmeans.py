"""Lloyd's algorithm in exact fractions, as a student would do it on paper."""

from fractions import Fraction


def squared(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True))


def exact(rows):
    return [[Fraction(str(value)) for value in row] for row in rows]


def steps(points, centroids):
    """(centroids, labels, inertia) for each step from 1 on."""
    points, centroids, labels = exact(points), exact(centroids), None

    def state():
        cost = sum(squared(point, centroids[j]) for point, j in zip(points, labels, strict=True))
        return [[float(x) for x in each] for each in centroids], labels, float(cost)

    while True:
        before = labels
        labels = [
            min(range(len(centroids)), key=lambda j, p=point: squared(p, centroids[j]))
            for point in points
        ]
        yield state()
        if labels == before:
            return
        for j in set(labels):
            members = [point for point, own in zip(points, labels, strict=True) if own == j]
            centroids[j] = [sum(column) / len(members) for column in zip(*members, strict=True)]
        yield state()
