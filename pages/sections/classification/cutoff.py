"""The cut-off slider for two classes, with recall, precision and the confusion matrix following the drag."""

from typing import Any

from core.classification import Comparison
from core.classification.performance import CUTOFFS, suggested_cutoff
from core.problems import quoted
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.document.charts.classification_performance import confusion_map, cutoff_curves
from pages.document.formats import percent, shortened
from pages.document.glossary import GLOSSARY
from pages.document.look import Look
from pages.render.live_chart import Panel, Readout, Slider, pack, sliding_chart

from .model import Classification
from .viewing import ViewOptions, share

_HEIGHT = 290


def draw(page: Page, analysis: Classification, form: Form[Any]) -> None:
    options = form.values

    def released(position: int) -> None:
        form.choose("Cut-off", cutoff=CUTOFFS[min(max(position, 1), len(CUTOFFS)) - 1])

    inputs = (options.model, options.round, page.look)
    content = page.remember("cut-off", analysis, inputs, lambda: _content(analysis.result, options, page.look))
    sliding_chart("cut-off", content, CUTOFFS.index(options.cutoff) + 1, released)


def _content(result: Comparison, options: ViewOptions, look: Look) -> str:
    scored, usual = result.held_out(options.model, options.stop(result)), suggested_cutoff(result.task)
    table, positive = scored.by_cutoff(), quoted(shortened(result.classes[result.task.positive], 24))
    marker = {
        "x": [[cutoff] * 2 for cutoff in CUTOFFS],
        "y": table[["recall", "precision"]].to_numpy().round(4).tolist(),
    }
    matrix = confusion_map(scored.confusion(usual), options.named(result), "Class given, held out", _HEIGHT)
    panels = [
        Panel("recall and precision", cutoff_curves(table, usual, _HEIGHT), 4.2, [marker]),
        Panel("confusion at the cut-off", matrix, 2.3, [{"z": scored.cutoff_confusions().tolist()}]),
    ]
    figures = {
        "recall": (f"Recall of {positive}", GLOSSARY["recall"].meaning),
        "specificity": ("Specificity", "The recall of the other class."),
        "precision": ("Precision", GLOSSARY["precision"].meaning),
        "accuracy": ("Accuracy", GLOSSARY["accuracy"].meaning),
    }
    readouts = [Readout("Cut-off", f"A row is {positive} if its probability is above this.", list(map(share, CUTOFFS)))]
    readouts += [Readout(label, meaning, list(map(percent, table[key]))) for key, (label, meaning) in figures.items()]
    slider = Slider(
        label="Cut-off",
        last=len(CUTOFFS),
        jump_label="Even odds: 50%" if usual == 0.5 else f"The class's share: {share(usual)}",
        jump_to=CUTOFFS.index(usual) + 1,
        readouts=readouts,
        plays=False,
    )
    return pack(panels, look, slider)
