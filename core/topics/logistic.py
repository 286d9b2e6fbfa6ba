"""Logistic regression: gradient descent on the mean log loss.

The model gives a point x the probability p = σ(b + w · x) of being in the second class.
"""

import numpy as np

import mlsteps.core.api as api
from mlsteps.core.api import N_, Floats, Labeled, Step, _, marks, pgettext, setting, significant

MOST_ITERATIONS = 50_000
TOLERANCE = 1e-9  # The descent has converged when the gradient's norm is below this.
SHOWN_GROWTH = 30  # Iterations after the classes are separated, or in which the loss has risen.
Names = tuple[str, ...]


@api.topic(
    N_("Logistic regression"),
    tab="descent",
    titles={"cost": N_("Mean log loss")},
    pseudocode=[
        N_("scale the features; set coefficients θ to 0"),
        N_("repeat"),
        *api.indented(
            N_("compute each point’s probability p"),
            N_("compute the gradient g of the loss"),
            N_("subtract α · g from θ"),
        ),
        N_("until g is almost zero"),
    ],
)
def logistic(
    data: Labeled,
    rate: float = setting(
        4.0,
        api.Real(0.001, 100, slider=True, log=True),
        N_("Learning rate α"),
        N_("Each step is α times the gradient, for standardized and decorrelated features."),
    ),
    classes: Names | None = setting(
        None,
        api.Names(lambda story: story.given.classes.names),
        N_("Classes"),
        N_("Two classes to tell apart, or one against the others. By default, the first two."),
        place="more",
    ),
    test_share: float = api.share_setting(),
    seed: int = api.split_seed_setting(),
) -> api.Steps:
    data, names = two_classes(data, classes)
    data = data.training(test_share, seed)
    y = data.classes.codes  # 0 for the first class, and 1 for the second.
    x, to_file_units = api.whitened(data.features)  # Then one learning rate suits all data.

    def shown(weights: Floats, loss: float, title: str, text: str, status: api.Status) -> Step:
        coefficients = to_file_units @ weights

        def probability(points: Floats = data.split.everyone.points) -> Floats:
            return sigmoid(coefficients[0] + points @ coefficients[1:])

        rows = zip([_("intercept"), *data.features.names], coefficients.tolist(), strict=True)
        return Step(
            title,
            marks.probability(probability),
            marks.points(data.points, y, names),
            text=text,
            line=5 if status != "running" else 4 if weights.any() else 0,
            status=status,
            table=api.ResultTable(_("Coefficients"), ["", _("value")], list(rows)),
            arithmetic=lambda at, decimals: arithmetic(coefficients, data, at, names, decimals),
            data=data,
            predict=lambda points: coefficients[0] + points @ coefficients[1:] > 0,
            settings={"classes": classes or names},
            cost=loss,
            coefficients=coefficients.tolist(),
            probabilities=probability,
        )

    weights, last_loss, separated, rises = np.zeros(x.shape[1]), np.inf, 0, 0
    for iteration in range(MOST_ITERATIONS + 1):
        scores = x @ weights
        loss = float(np.mean(softplus(scores) - y * scores))
        gradient = x.T @ (sigmoid(scores) - y) / len(y)
        wrong = int(np.count_nonzero((scores > 0) != y))
        separated += iteration > 0 and not wrong
        rises += loss > last_loss * (1 + 1e-9)
        caption = words(iteration, loss, wrong, gradient, separated, rises)
        yield shown(weights, loss, *caption)
        weights, last_loss = weights - rate * gradient, loss


def sigmoid(scores: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ), in a form that cannot overflow."""
    return np.asarray((1 + np.tanh(scores / 2)) / 2)


def softplus(scores: Floats) -> Floats:
    """ln(1 + eᶻ), in a form that cannot overflow. `np.logaddexp` takes ten times as long."""
    return np.asarray(np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores))))


def two_classes(data: Labeled, chosen: Names | None) -> tuple[Labeled, Names]:
    """The points of the two classes, and what the captions call those."""
    codes, firsts = np.unique(data.classes.codes, return_index=True)
    present = [data.classes.names[code] for code in codes[firsts.argsort()]]
    names = tuple(present[:2]) if chosen is None else chosen
    if len(present) < 2:
        text = _("Logistic regression needs two classes, and this table has only one.")
        raise api.InputError(text)
    if not 0 < len(set(names) & set(present)) == len(names) <= 2:
        text = _("Choose one or two of these classes: {names}.")
        raise api.InputError(text.format(names=api.separated(map(api.isolated, present))))
    wanted = list(map(data.classes.names.index, names))
    names = tuple(data.classes.names[code] for code in wanted)
    data = data.only(np.isin(data.classes.codes, wanted)) if len(names) == 2 else data
    data = data.with_classes(
        (N_("not {name}", name=names[0]), *names)[-2:], data.classes.codes == wanted[-1]
    )
    return data, (N_("the others"), *names)[-2:]


def words(
    iteration: int, loss: float, wrong: int, gradient: Floats, separated: int, rises: int
) -> tuple[str, str, api.Status]:
    """The title, the caption and the status of a step."""
    title = _("Step {number}").format(number=api.count(iteration))
    status: api.Status = "running"
    if np.linalg.norm(gradient) < TOLERANCE and not separated:
        title, status = _("Converged"), "done"
        text = _("The gradient is zero, so the loss of {loss} is the minimum.")
    elif not iteration:
        title = pgettext("title: the state before the first step", "Start")
        text = _("All coefficients are 0, so every probability is 50%.")
    elif separated > SHOWN_GROWTH:
        title, status = _("Separable"), "diverged"
        text = _("The classes are separable, so the coefficients grow without end.")
    elif rises > SHOWN_GROWTH:
        title, status = _("Diverged"), "diverged"
        text = _("The loss keeps rising and falling, so the learning rate is too large.")
    elif iteration == MOST_ITERATIONS:
        title, status = _("Stopped"), "limit"
        text = _("At the step limit the coefficients are still changing. The loss is {loss}.")
    else:
        text = api.ngettext(
            "θ moves against the gradient. The loss is {loss}, with {wrong} misclassified point.",
            "θ moves against the gradient. The loss is {loss}, with {wrong} misclassified points.",
            wrong,
        )
    return title, text.format(loss=significant(loss), wrong=api.count(wrong)), status


def arithmetic(
    coefficients: Floats, data: Labeled, at: int, names: Names, decimals: int
) -> list[api.Block]:
    """For one point: its score, its probability and its loss."""
    everyone, writer = data.split.everyone, api.LatexWriter(decimals)
    x, y = everyone.points[at], data.split.truth[at]
    score = np.array(coefficients[0] + x @ coefficients[1:])
    values = (coefficients[0], score, sigmoid(score), softplus(-score if y else score))
    b, z, p, loss = (writer.number(float(each)) for each in values)
    text = _("Point {name} is in “{own}”, so y = {y}. p is the probability of “{second}”.")
    if everyone.table.has_word_names:
        text = _("{name} is in “{own}”, so y = {y}. p is the probability of “{second}”.")
    name, own, second = map(api.isolated, (everyone.name_of(at), names[y], names[1]))
    return [
        api.Prose(text.format(name=name, own=own, y=y, second=second)),
        api.equation("z", r"b + w \cdot x", f"{b} + {writer.dot(coefficients[1:], x)}", z),
        api.equation("p", r"\frac{1}{1 + e^{-z}}", p),
        api.equation("L", r"-y \ln p - (1 - y) \ln(1 - p)", loss),
        api.Prose(_("The update uses the standardized and decorrelated features u of all points.")),
        api.Latex(r"\theta \leftarrow \theta - \frac{\alpha}{n} \sum (p - y) \cdot (1, u)"),
    ]
