"""How a measured figure is shown beside its target."""


class AtLeast(float):
    """A target to reach. A plain number is one to stay within, and None is no target."""


def line(name, value, target, unit):
    figure = f"{name:<66}{value:8.3f} {unit:<4}"
    if target is None:
        return figure.rstrip()
    met = value >= target if isinstance(target, AtLeast) else value <= target
    return f"{figure} target {target:<5g} {'met' if met else 'MISSED'}"
