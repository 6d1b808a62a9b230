"""What a fit shows, in words and in the user's units."""

import math

from core.models.fit import Fit
from core.models.verdict import (
    EffectSize,
    Interaction,
    effect_size,
    effect_sizes_by,
    judge,
    judge_interactions,
    significant_only_alone,
)
from core.problems import listed, quoted

from .formats import number, p_phrase, percent, shortened

MAX_NAME = 50  # letters of a name in a sentence or a formula
_MAX_DESCRIBED, _MAX_INTERACTIONS, _MAX_GROUPS = 3, 2, 5
_INTERACTIONS = {
    True: "The effect of {} depends on {} ({p}).",
    False: "There is no clear sign that the effect of {} depends on {} ({p}).",
}
_VERDICTS = {
    "no_predictors": "With no predictor, every row gets the same prediction of {response}.",
    "perfect": "The predictors give {response} exactly, so there is nothing left to test.",
    "untestable": "The model cannot be tested as a whole: it has too many terms for its groups, or an infinite one.",
    "chance": "The model accounts for no more of {response} than chance alone could ({p}).",
    "shared": "Together the predictors account for more of {response} than chance would ({p}), but no one of them "
    "stands out.",
}
_LOGITS = {
    "logistic": "The model is a logistic regression.",
    "cumulative": "The model is a cumulative logit, as the classes are ordered.",
    "multinomial": "The model is a multinomial logit, as no order is set for the classes.",
}
_STEPS = {
    (True, "slope"): "{response} is {change} higher for each {step} more of {name}.",
    (False, "slope"): "{response} is {change} lower for each {step} more of {name}.",
    (True, "ratio"): "{response} is {change} higher for each 10% more of {name}.",
    (False, "ratio"): "{response} is {change} lower for each 10% more of {name}.",
    (True, "range"): "As {name} goes from {start} to {end}, {subject} rises from {before} to {after}.",
    (False, "range"): "As {name} goes from {start} to {end}, {subject} falls from {before} to {after}.",
    (True, "peak"): "Near {name} = {end}, {subject} peaks at {after}, against {before} at {start}.",
    (False, "trough"): "Near {name} = {end}, {subject} dips to {after}, against {before} at {start}.",
    (True, "levels"): "Where {name} is {end} rather than {start}, {subject} is {after} rather than {before}.",
    (False, "levels"): "Where {name} is {end} rather than {start}, {subject} is {after} rather than {before}.",
}


def named(name: object) -> str:
    """In quotes. A long one keeps what tells it from the table's other names."""
    return quoted(shortened(name, MAX_NAME))


def summary(fit: Fit) -> list[str]:
    """The verdict: a sentence for each of the strongest predictors, where it is safe to name any."""
    verdict = judge(fit)
    if verdict.finding != "clear":
        return [_VERDICTS[verdict.finding].format(response=named(fit.response), p=p_phrase(fit.overall_test.p_value))]
    said = [describe_effect(fit, name) for name in verdict.clear[:_MAX_DESCRIBED]]
    others = [shortened(name, MAX_NAME) for name in verdict.clear[_MAX_DESCRIBED:]]
    if others:
        said.append(f"Also clear of chance: {listed(others, 4)}.")
    interactions = judge_interactions(fit)
    return [*(describe_interaction(each, among=len(interactions)) for each in interactions[:_MAX_INTERACTIONS]), *said]


def describe_interaction(interaction: Interaction, *, among: int) -> str:
    p = ("adjusted " if among > 1 else "") + p_phrase(interaction.p_adjusted)
    return _INTERACTIONS[interaction.clear].format(*map(named, interaction.names), p=p)


def describe_by_group(fit: Fit, interaction: Interaction) -> list[str]:
    """How the one's effect goes by the other. Empty if that has too many levels to tell."""
    name, by = interaction.names
    sizes = effect_sizes_by(fit, name, by)
    if not 1 < len(sizes) <= _MAX_GROUPS:
        return []
    said = []
    for value, size in sizes.items():
        group = quoted(value) if isinstance(value, str) else number(value, 3, trimmed=True)
        text = _describe_size(fit, size)
        said.append(f"At {named(by)} = {group}: {text[0].lower()}{text[1:]}")
    return said


def doubts_by_predictor(fit: Fit) -> dict[str, str]:
    """For each one that the verdict does not name."""
    if fit.perfect:
        return {}
    p_values, clear = fit.predictor_tests["p_value"], judge(fit).clear
    doubts = {name: "Chance alone could give this." for name in p_values.index if name not in clear}
    for name in significant_only_alone(fit):
        own = p_phrase(p_values[name])
        doubts[name] = f"Its own test has {own}, but chance could give that to one of {len(p_values):,} predictors."
    return doubts


def small_print(fit: Fit) -> str:
    """What the summary takes for granted. It is empty for a simple regression."""
    said = [_LOGITS[fit.kind]] if fit.kind in _LOGITS else []
    if len(fit.predictor_tests) > 1 and judge(fit).clear:
        said.append("Each effect is adjusted for the other predictors.")
    return " ".join(said)


def describe_effect(fit: Fit, name: str) -> str:
    partners = listed(shortened(fit.inputs.names[j], MAX_NAME) for j in fit.design.partners(fit.inputs.position(name)))
    size = effect_size(fit, name)
    if size is None and partners:
        return f"The effect of {named(name)} goes by {partners}, and has no one size."
    if size is None:
        return f"These rows cannot tell the size of the effect of {named(name)}."
    if partners:
        return f"{_describe_size(fit, size)} That is an average over {partners}."
    return _describe_size(fit, size)


def _describe_size(fit: Fit, size: EffectSize) -> str:
    if fit.classes:
        subject = f"the probability that {named(fit.response)} is {quoted(size.outcome)}"
        levels = [_chance(size.before), _chance(size.after)]
    elif fit.log_response:
        subject = f"the median of {named(fit.response)}"
        levels = _distinct_numbers(_exp(size.before), _exp(size.after))
    else:
        subject, levels = f"the mean of {named(fit.response)}", _distinct_numbers(size.before, size.after)
    change = f"{number(100 * abs(_exp(size.change) - 1), 3)}%" if fit.log_response else number(abs(size.change), 3)
    if isinstance(size.start, str) or isinstance(size.end, str):
        places, step = [quoted(size.start), quoted(size.end)], ""
    else:
        places = [number(place, _digits(size.start, size.end), trimmed=True) for place in (size.start, size.end)]
        step = number(size.end - size.start, 1, trimmed=True)
    return _STEPS[size.change >= 0, size.shape].format(
        response=named(fit.response),
        name=named(size.name),
        subject=subject,
        change=change,
        step="unit" if step == "1" else step,
        start=places[0],
        end=places[1],
        before=levels[0],
        after=levels[1],
    )


def _distinct_numbers(first: float, second: float) -> list[str]:
    return [number(value, _digits(first, second)) for value in (first, second)]


def _digits(first: float, second: float) -> int:
    """Three, or as many as give their difference two."""
    size, gap = max(abs(first), abs(second)), abs(first - second)
    return min(max(3, 2 + math.floor(math.log10(size / gap))), 10) if 0 < gap < math.inf else 3


def _chance(share: float) -> str:
    if not 0.001 <= share <= 0.999:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return percent(share, 0 if 0.095 <= share <= 0.905 else 1)


def _exp(value: float) -> float:
    return math.exp(value) if value < 700 else math.inf
