"""The titles of each page's tabs."""

from pages.sections.classification.outline import OUTLINE as CLASSIFICATION
from pages.sections.data import outline as data
from pages.sections.pca.outline import OUTLINE as PCA
from pages.sections.regression.outline import OUTLINE as REGRESSION

TABS = {"data": [tab.title for tab in data.TABS]}
TABS |= {page.name: [tab.title for tab in page.tabs] for page in (REGRESSION, PCA, CLASSIFICATION)}
